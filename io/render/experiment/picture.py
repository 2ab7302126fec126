"""Value and bound against time: a plot for each file and objective, a colour for each method."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from gridwright.io.errors import InputError
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import Document, check_fonts
from gridwright.models.experiment import Experiment, Moment, Run
from gridwright.models.result import Status

MAX_PLOTS = 64

_TEMPLATE = Path(__file__).parent / "templates" / "progress.typ"


def check_drawable(runs: Sequence[Run]) -> None:
    """Refuse, before the runs begin, what could not be drawn afterwards."""
    if (count := len({(run.file, run.objective) for run in runs})) > MAX_PLOTS:
        raise InputError(f"{count} plots; a picture holds {MAX_PLOTS}, so write csv or json")
    check_fonts([plain(run.file) for run in runs])


def picture(experiment: Experiment, file_format: str) -> bytes:
    check_drawable(experiment.runs)
    runs = [run for run in experiment.runs if run.result]
    if not runs:
        raise InputError("no run has a result to draw")
    methods = list(dict.fromkeys(map(_method, runs)))
    plots: dict[str, list[dict[str, Any]]] = {}
    names = _short_names({run.file for run in runs})
    for run in runs:
        plots.setdefault(plain(f"{names[run.file]}: {run.objective}"), []).append(
            {
                "method": methods.index(_method(run)),
                "value": _steps(run.trace, "value"),
                "bound": _steps(run.trace, "bound"),
                "seconds": run.seconds,
                "proved": run.status == Status.OPTIMAL,
            }
        )
    data = {"methods": methods, "plots": list(plots.items())}
    return Document(_TEMPLATE, data).compile(file_format)


def _short_names(files: set[str]) -> dict[str, str]:
    """Without their folders, unless those tell two apart."""
    uses = Counter(Path(file).name for file in files)
    return {file: file if uses[Path(file).name] > 1 else Path(file).name for file in files}


def _method(run: Run) -> str:
    return ", ".join(filter(None, [run.engine, run.formulation]))


def _steps(trace: Iterable[Moment], name: str) -> list[tuple[float, int]]:
    """The corners of a staircase, since a figure holds until the next replaces it."""
    corners: list[tuple[float, int]] = []
    for moment in trace:
        if (figure := getattr(moment, name)) is not None:
            corners += [(moment.seconds, corners[-1][1])] if corners else []
            corners.append((moment.seconds, figure))
    return corners
