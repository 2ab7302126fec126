"""The command line's view of an experiment: a progress bar, then a table or a plot."""

from collections.abc import Sequence
from typing import NoReturn

from gridwright.cli import terminal
from gridwright.cli.delivery import exit_with
from gridwright.cli.options.destination import Output
from gridwright.cli.signals import stop_on_signal
from gridwright.experiment import Plan
from gridwright.io.errors import note
from gridwright.io.files import write_whole
from gridwright.io.render.experiment.formats import ExperimentFormat, render_experiment
from gridwright.io.render.experiment.picture import check_drawable
from gridwright.io.render.experiment.table import display
from gridwright.models.experiment import Experiment, Run


def carry_out(plan: Plan, outputs: Sequence[Output[ExperimentFormat]]) -> NoReturn:
    if any(output.format.is_typeset for output in outputs):
        check_drawable(plan.runs)
    told = set()
    with stop_on_signal() as stop:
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
        _deliver(experiment, outputs)
    exit_with(plan.code, stop)


def _deliver(experiment: Experiment, outputs: Sequence[Output[ExperimentFormat]]) -> None:
    has_results = any(run.result for run in experiment.runs)
    for path, file_format in sorted(outputs, key=lambda output: output.format.is_typeset):
        if path and not has_results:
            note(f"{path} is not written, since no run has a result")
        elif path:
            write_whole(path, render_experiment(experiment, file_format))
        elif file_format is ExperimentFormat.TEXT:
            terminal.show(display(experiment))
        else:
            terminal.write_out(render_experiment(experiment, file_format))
    if terminal.errors.is_terminal and all(output.path for output in outputs):
        terminal.errors.print(display(experiment), crop=False)
