"""A row for each run."""

import csv
import io

from rich.table import Table

from gridwright.io.render.terminal import listing, plain
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.experiment import Experiment, Run
from gridwright.models.lumen.schema import RoomResult

Row = dict[str, str | int | float | None]

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def display(experiment: Experiment) -> Table:
    rows = [_main_columns(run) for run in experiment.runs]
    names = [name for name in rows[0] if any(row[name] is not None for row in rows)]
    return listing([{name: row[name] for name in names} for row in rows])


def csv_file(experiment: Experiment) -> bytes:
    measures = [_measures(run) for run in experiment.runs]
    blank: Row = {name: None for measured in measures for name in measured}
    rows = [
        _main_columns(run) | blank | measured | _remarks(run)
        for run, measured in zip(experiment.runs, measures, strict=True)
    ]
    page = io.StringIO()
    writer = csv.writer(page, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows(map(_for_a_spreadsheet, row.values()) for row in rows)
    return page.getvalue().encode()


def _main_columns(run: Run) -> Row:
    return {
        "file": run.file,
        "objective": run.objective,
        "engine": run.engine,
        "formulation": run.formulation,
        "seed": run.seed,
        "status": run.status,
        "value": run.result.value if run.result else None,
        "bound": run.result.bound if run.result else None,
        "seconds": run.seconds,
    }


def _measures(run: Run) -> Row:
    match run.result:
        case CrosswordResult(width=int(width), height=int(height)) as layout:
            return {
                "area": width * height,
                "intersections": layout.intersections,
                "side": max(width, height),
                "words": len(layout.placements),
                "width": width,
                "height": height,
            }
        case RoomResult(dark=int(dark), levels=tuple(levels)) as room if room.status.solved:
            floor = sum(level is not None for row in levels for level in row)
            return {"dark": dark, "candles": len(room.added), "lit": floor - dark}
    return {}


def _remarks(run: Run) -> Row:
    return {
        "found_by": run.result.found_by if run.result else None,
        "proved_by": run.result.proved_by if run.result else None,
        "reason": run.result.reason if run.result else run.error,
    }


def _for_a_spreadsheet(cell: object) -> object:
    """An apostrophe keeps a name such as =1+1 from being run as a formula."""
    if not isinstance(cell, str):
        return cell
    text = plain(cell)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
