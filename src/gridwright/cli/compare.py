"""The command `compare`."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Event
from typing import Annotated, Any, NoReturn

from typer import Argument, Option

import gridwright
from gridwright import Experiment, Format, InputError, RenderOptions, Run
from gridwright.cli import terminal
from gridwright.cli.commands import RulesFile, examples
from gridwright.cli.delivery import run_and_deliver, write_each
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.destination import ComparisonDestination, Output
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import RenderFlags
from gridwright.cli.options.reading import Reading
from gridwright.cli.options.searching import VariedSearching
from gridwright.cli.process import run_until_signal
from gridwright.exit_codes import ExitCode
from gridwright.experiment import ExperimentPlan
from gridwright.io.errors import note
from gridwright.io.files import name_of, write_whole
from gridwright.io.render.experiment.formats import ExperimentFormat, render_experiment
from gridwright.io.render.experiment.picture import check_drawable
from gridwright.io.render.experiment.table import display
from gridwright.io.render.formats import Report, check_renderable
from gridwright.keywords import take, validated
from gridwright.request import obeying_stop
from gridwright.sources import files_read, list_files

EXAMPLES = examples(
    "compare words.txt",
    "compare words.txt --front -o front.png",
    "compare room.txt --objective candles --objective lit --budget 3",
    "compare words.txt --engine cpsat --formulation box --formulation crossing -o plot.png",
    "compare lists/ --engine cpsat --engine anneal --seed 1 --seed 2 --format csv",
)


@with_groups
def compare(
    files: Annotated[
        list[Path], Argument(help="Files or folders; - is standard input.", readable=False)
    ],
    source: Reading,
    asked: Asking,
    search: VariedSearching,
    to: ComparisonDestination,
    looks: RenderFlags,
    objective: Annotated[
        list[str] | None, Option(help="Only these objectives; repeat it.", metavar="NAME")
    ] = None,
    rules: RulesFile = None,
    front: Annotated[
        bool, Option("--front", help="Show the trade-off between two objectives.")
    ] = False,
) -> None:
    """Compare the objectives for one file, or run an experiment on engines, models and seeds."""
    if front and objective:
        raise InputError("--front has its own objectives; leave out --objective")
    fields: dict[str, Any] = source.given() | asked.given() | {"rules": rules}
    options = search.given()
    varied = take(options, ["engine", "formulation", "seed"])
    listed = list_files(files)
    outputs = to.checked(files_read(listed, fields))
    is_experiment = (
        any(len(given) > 1 for given in [files, *varied.values()])
        or files[0].is_dir()
        or any(output.format is ExperimentFormat.CSV for output in outputs)
    )
    if not is_experiment:
        options |= {name: values[0] for name, values in varied.items()}
        drawn = [Output(path, Format(file_format)) for path, file_format in outputs]
        _compare_one(files[0], fields, options, drawn, looks, None if front else objective or [])
    if front:
        raise InputError("--front is for one file, engine, formulation and seed, and not for csv")
    for name in looks.given():
        note(f"the option {name.replace('_', '-')} has no effect on an experiment")
    options |= {f"{name}s": values for name, values in varied.items()}
    _experiment(ExperimentPlan(listed, objective or (), **options, **fields), outputs)


def _compare_one(
    file: Path,
    fields: dict[str, Any],
    search: dict[str, Any],
    outputs: list[Output[Format]],
    looks: RenderFlags,
    objectives: list[str] | None,
) -> NoReturn:
    """With None for the objectives, trace the front."""
    search["rules"], drawing = fields.pop("rules"), validated(RenderOptions, looks.given())
    instance = gridwright.read(file, **fields)
    for output in outputs:
        kind = "front" if objectives is None else "objectives"
        check_renderable(instance, output.format, drawing, kind)

    solve: Callable[..., Report] = gridwright.front
    if objectives is not None:
        solve = partial(gridwright.compare, objectives=objectives)

    def work(stop: Event, on_progress: object) -> Report:
        return obeying_stop(partial(solve, instance, on_progress=on_progress, **search), stop)

    run_and_deliver(work, file, outputs, drawing)


def _experiment(plan: ExperimentPlan, outputs: Sequence[Output[ExperimentFormat]]) -> NoReturn:
    if any(output.format.is_typeset for output in outputs):
        check_drawable(plan.runs)
    told = set()

    def carry_out(stop: Event) -> ExitCode:
        with terminal.progress_bar(len(plan.runs)) as advance:

            def follow(run: Run) -> None:
                if run.error and run.error not in told:
                    terminal.say("error", run.error, "red")
                    told.add(run.error)
                elif run.result and run.result.reason and run.result.reason not in told:
                    terminal.tell_what_is_missing(run.result, run.file)
                    told.add(run.result.reason)
                advance()

            experiment = plan.carry_out(None, stop, follow)
        tables_first = sorted(outputs, key=lambda output: output.format.is_typeset)
        written = write_each(tables_first, partial(_write_experiment, experiment))
        if terminal.errors.is_terminal and all(output.path for output in outputs):
            terminal.errors.print(display(experiment), crop=False)
        return plan.code if written == tables_first else max(plan.code, ExitCode.BAD_INPUT)

    run_until_signal(carry_out)


def _write_experiment(experiment: Experiment, path: Path | None, kind: ExperimentFormat) -> None:
    if path and not any(run.result for run in experiment.runs):
        note(f"{name_of(path)} is not written, since no run has a result")
    elif path:
        write_whole(path, render_experiment(experiment, kind))
    elif kind is ExperimentFormat.TEXT:
        terminal.show(display(experiment))
    else:
        terminal.write_out(render_experiment(experiment, kind))
