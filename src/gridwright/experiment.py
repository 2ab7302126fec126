"""Experiments: every combination of instances, objectives, engines, formulations and seeds."""

import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError, Executor
from functools import partial
from itertools import product
from pathlib import Path
from threading import Event
from typing import Any, Unpack

from gridwright import api
from gridwright.exit_codes import ExitCode, Failure, exit_code, failure_of
from gridwright.io.errors import InputError
from gridwright.io.files import write_whole
from gridwright.io.read import with_files_read
from gridwright.io.render.experiment.formats import ExperimentFormat, render_experiment
from gridwright.io.rules_file import rules_from
from gridwright.keywords import ExperimentKeywords, refuse_unknown, take, validated
from gridwright.models.budget import Options, Progress
from gridwright.models.crossword.schema import Crossword
from gridwright.models.experiment import Experiment, Moment, Run
from gridwright.models.notes import emit
from gridwright.models.puzzles import Instance
from gridwright.request import obeying_stop
from gridwright.runner import RunTask, run_tasks
from gridwright.sources import Sources, list_inputs

_REHEARSAL_EFFORT = 0.01


def run_experiment(
    sources: Sources,
    *,
    objectives: Iterable[str] = (),
    engines: Iterable[str] = (),
    formulations: Iterable[str] = (),
    seeds: Iterable[int] = (),
    executor: Executor | None = None,
    stop: Event | None = None,
    on_run: Callable[[Run], object] = lambda _: None,
    **options: Unpack[ExperimentKeywords],
) -> Experiment:
    """Solve each file or instance under every combination of the four lists.

    The other options are those of `read` and `solve`. The time limit is for each run, and the cores
    are shared as in `solve_files`. `on_run` is called as each run is finished.
    """
    plan = ExperimentPlan(sources, objectives, engines, formulations, seeds, **options)
    return plan.carry_out(executor, stop, on_run)


def write_experiment(experiment: Experiment, path: str | Path) -> None:
    """Write a table or a plot, as the path's extension says."""
    write_whole(path, render_experiment(experiment, ExperimentFormat.from_path(path)))


class ExperimentPlan:
    """The runs to make. Each file is read once. If it cannot be read, only its own runs fail."""

    def __init__(
        self,
        sources: Sources,
        objectives: Iterable[str] = (),
        engines: Iterable[str] = (),
        formulations: Iterable[str] = (),
        seeds: Iterable[int] = (),
        **options: Any,
    ) -> None:
        refuse_unknown(options, ExperimentKeywords.__annotations__)
        search = take(options, Options.model_fields)
        self._search = validated(Options, search)
        rules = rules_from(options.pop("rules", None))
        methods = _methods(search, engine=engines, formulation=formulations, seed=seeds)
        options, objectives = with_files_read(options), list(dict.fromkeys(objectives))
        self.runs: list[Run] = []
        self.code = ExitCode.SOLVED
        """The highest exit code of the runs so far."""
        self._tasks: dict[int, RunTask[Run]] = {}
        """By the index of their run."""
        for one in list_inputs(sources):
            asked: Sequence[str | None] = objectives
            try:
                instance: Instance | Failure = one.read(options)
            except InputError as error:
                instance = failure_of(error)
            if not (asked or rules or len(methods) > 1 or isinstance(instance, Failure)):
                asked = _usual_objectives(instance)
            for objective, method in product(asked or [None], methods):
                run = Run(file=one.name, objective=objective, **method)
                if isinstance(instance, Failure):
                    run = self._recorded(run, instance)
                else:
                    work = partial(_make, run, instance, rules=rules, **search | method)
                    self._tasks[len(self.runs)] = RunTask(one.name, work)
                self.runs.append(run)

    def carry_out(
        self, executor: Executor | None, stop: Event | None, on_run: Callable[[Run], object]
    ) -> Experiment:
        runs = list(self.runs)
        for run in runs:
            if run.error:
                on_run(run)
        for index, (ended, notes) in run_tasks(self._tasks, self._search, executor, stop):
            for text in notes:
                emit(text)
            runs[index] = self._recorded(runs[index], ended)
            on_run(runs[index])
        return Experiment(runs=tuple(runs))

    def _recorded(self, planned: Run, ended: Run | Failure) -> Run:
        if isinstance(ended, Failure):
            self.code = max(self.code, ended.code)
            return planned.replace(error=ended.message and str(ended.message))
        if ended.result:
            self.code = max(self.code, exit_code(ended.result))
        return ended


def _usual_objectives(instance: Instance) -> list[str]:
    """What there is to compare, where nothing else varies."""
    if isinstance(instance, Crossword):
        return list(dict.fromkeys(["area", "intersections", "side", instance.objective]))
    return ["dark", "candles"] + ([] if instance.budget is None else ["lit"])


def _methods(search: dict[str, Any], **choices: Iterable[object]) -> list[dict[str, Any]]:
    """Each different combination of the choices. An empty list takes its value from `search`."""
    axes = [
        [(name, value) for value in list(values) or [search.get(name)]]
        for name, values in choices.items()
    ]
    searches = (validated(Options, dict(choice)) for choice in product(*axes))
    methods = dict.fromkeys(tuple(getattr(one, name) for name in choices) for one in searches)
    return [dict(zip(choices, method, strict=True)) for method in methods]


def _make(run: Run, instance: Instance, stop: Event, **options: Any) -> Run:
    trace: list[Moment] = []

    def solve(**more: Any) -> Any:
        if run.objective is None:
            return api.solve(instance, **options | more)
        return api.compare(instance, [run.objective], **options | more).results[0]

    def now(value: int | None, bound: int | None) -> Moment:
        return Moment(seconds=round(time.monotonic() - began, 3), value=value, bound=bound)

    def follow(progress: Progress) -> None:
        if not trace or (trace[-1].value, trace[-1].bound) != (progress.value, progress.bound):
            trace.append(now(progress.value, progress.bound))

    # A short solve first, so that no run is timed while it loads its engine.
    obeying_stop(partial(solve, effort=_REHEARSAL_EFFORT, log=False), stop)
    if stop.is_set():
        raise CancelledError
    began = time.monotonic()
    result = obeying_stop(partial(solve, on_progress=follow), stop)
    trace.append(now(result.value, result.bound))
    run = run.replace(objective=result.objective, result=result)
    return run.replace(seconds=trace[-1].seconds, trace=trace)
