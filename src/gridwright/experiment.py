"""Experiments: every combination of files, objectives, engines, formulations and seeds."""

import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from itertools import product
from pathlib import Path
from threading import Event
from typing import Any

from gridwright import api
from gridwright.io.errors import InputError, note, reading
from gridwright.io.files import name_of, write_whole
from gridwright.io.read import read, with_files_read
from gridwright.io.render.experiment.formats import ExperimentFormat, render_experiment
from gridwright.io.rules_file import rules_from
from gridwright.models.budget import Options, Progress
from gridwright.models.crossword.schema import Crossword
from gridwright.models.experiment import Experiment, Moment, Run
from gridwright.models.notes import collecting_notes
from gridwright.models.puzzles import Instance
from gridwright.pool import run_tasks, share_cores, stop_of_this_worker
from gridwright.request import ExitCode, describe_failure, exit_code
from gridwright.sources import list_files, take

_REHEARSAL_EFFORT = 0.01


def run_experiment(
    sources: Iterable[str | Path],
    *,
    executor: Executor | None = None,
    stop: Event | None = None,
    on_run: Callable[[Run], None] = lambda _: None,
    **options: Any,
) -> Experiment:
    """Solve each file under every combination of `objectives`, `engines`, `formulations`, `seeds`.

    The other options are those of `read` and `solve`. The time limit is for each run, and the cores
    are shared as in `solve_files`. `on_run` hears of each run as soon as it is finished.
    """
    return Plan(sources, **options).carry_out(executor, stop, on_run)


def write_experiment(experiment: Experiment, path: str | Path) -> None:
    """Write a table or a plot, as the path's extension says."""
    write_whole(path, render_experiment(experiment, ExperimentFormat.from_path(path)))


class Plan:
    """The runs to make. Each file is read once, and one that cannot be read fails its own runs."""

    def __init__(
        self,
        sources: Iterable[str | Path],
        objectives: Sequence[str] = (),
        engines: Sequence[str] = (),
        formulations: Sequence[str] = (),
        seeds: Sequence[int] = (),
        **options: Any,
    ) -> None:
        search = take(options, Options.model_fields)
        self._search, self._rules = (
            api.validated(Options, search),
            rules_from(options.pop("rules", None)),
        )
        methods = _methods(search, engine=engines, formulation=formulations, seed=seeds)
        options = with_files_read(options)
        self._instances: dict[str, Instance] = {}
        self.runs: list[Run] = []
        self.code = ExitCode.SOLVED
        """The highest exit code of the runs so far."""
        for source in list_files(sources):
            file, error = name_of(source), None
            asked: Sequence[str | None] = list(dict.fromkeys(objectives))
            try:
                instance = self._instances[file] = read(source, **options)
                if not asked and len(methods) == 1 and not self._rules:
                    asked = _usual_objectives(instance)
            except InputError as refusal:
                error, self.code = str(refusal), ExitCode.BAD_INPUT
            self.runs += [
                Run(file=file, objective=objective, error=error, **method)
                for objective, method in product(asked or [None], methods)
            ]

    def carry_out(
        self, executor: Executor | None, stop: Event | None, on_run: Callable[[Run], None]
    ) -> Experiment:
        readable = {index: run for index, run in enumerate(self.runs) if not run.error}
        at_once, cores = share_cores(self._search, len(readable), executor)
        options = self._search.model_dump() | {"workers": cores, "rules": self._rules}
        tasks = {
            index: partial(_make, run, self._instances[run.file], options)
            for index, run in readable.items()
        }
        runs = list(self.runs)
        for run in runs:
            if run.error:
                on_run(run)
        for index, future in run_tasks(tasks, at_once, executor, stop):
            runs[index] = self._finished(runs[index], future)
            on_run(runs[index])
        return Experiment(runs=tuple(runs))

    def _finished(self, run: Run, future: Future[tuple[Run, list[str]]]) -> Run:
        if future.cancelled():
            return run
        try:
            run, notes = future.result()
        except InputError as error:
            self.code = max(self.code, ExitCode.BAD_INPUT)
            return run.replace(error=str(error))
        except Exception as error:  # A bug or a lost worker must not cost the other runs.
            self.code = ExitCode.INTERNAL_ERROR
            failure = describe_failure(error, with_traceback=self._search.log)
            return run.replace(error=f"{run.file}: {failure}")
        for message in notes:
            note(message)
        if run.result:
            self.code = max(self.code, exit_code(run.result))
        return run


def _usual_objectives(instance: Instance) -> list[str]:
    """What there is to compare, where nothing else varies."""
    if isinstance(instance, Crossword):
        return list(dict.fromkeys(["area", "intersections", "side", instance.objective]))
    return ["dark", "candles"] + ([] if instance.budget is None else ["lit"])


def _methods(search: dict[str, Any], **choices: Sequence[object]) -> list[dict[str, Any]]:
    """Each different combination of the choices. Where none is given, the search's own stands."""
    axes = [
        [(name, value) for value in values or [search.get(name)]]
        for name, values in choices.items()
    ]
    searches = (api.validated(Options, dict(choice)) for choice in product(*axes))
    methods = dict.fromkeys(tuple(getattr(one, name) for name in choices) for one in searches)
    return [dict(zip(choices, method, strict=True)) for method in methods]


def _make(run: Run, instance: Instance, options: dict[str, Any]) -> tuple[Run, list[str]]:
    stop = stop_of_this_worker()
    trace: list[Moment] = []
    options = options | run.model_dump(include={"engine", "formulation", "seed"}) | {"stop": stop}

    def solve(**more: Any) -> Any:
        if run.objective is None:
            return api.solve(instance, **options | more)
        return api.compare(instance, [run.objective], **options | more).results[0]

    def now(value: int | None, bound: int | None) -> Moment:
        return Moment(seconds=round(time.monotonic() - began, 3), value=value, bound=bound)

    def follow(progress: Progress) -> None:
        if not trace or (trace[-1].value, trace[-1].bound) != (progress.value, progress.bound):
            trace.append(now(progress.value, progress.bound))

    with collecting_notes() as notes, reading(run.file):
        solve(effort=_REHEARSAL_EFFORT, log=False)  # So that no run is timed loading its engine.
        if stop.is_set():
            return run, []
        began = time.monotonic()
        result = solve(on_progress=follow)
    trace.append(now(result.value, result.bound))
    run = run.replace(objective=result.objective, result=result)
    return run.replace(seconds=trace[-1].seconds, trace=trace), list(dict.fromkeys(notes))
