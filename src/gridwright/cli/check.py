"""The command `check`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

import gridwright
from gridwright.cli import terminal
from gridwright.cli.commands import File, ObjectiveName, RulesFile, examples
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.reading import Reading
from gridwright.exit_codes import ExitCode
from gridwright.io.errors import note
from gridwright.io.files import name_of
from gridwright.io.read import read, read_solution
from gridwright.io.render.terminal import plain
from gridwright.models.result import results_in

EXAMPLES = examples("check words.txt result.json", "check words.txt grid.txt --frame 12x9")
_MOST_FAULTS_SHOWN = 20


@with_groups
def check(
    file: File,
    result: Annotated[Path, Argument(help="A JSON result, or a typed grid.", readable=False)],
    source: Reading,
    asked: Asking,
    objective: ObjectiveName = None,
    rules: RulesFile = None,
) -> None:
    """Verify a result against its instance, and name each rule that it breaks."""
    fields = source.given() | asked.given()
    instance = read(file, objective=objective, spelled_as=result, **fields)
    report = read_solution(result, instance)
    faults = gridwright.verify(instance, report, rules=rules)
    if not rules and (named := results_in(report)[0].rules):
        note(f"it was solved under {named}, which only --rules would check")
    for fault in faults[:_MOST_FAULTS_SHOWN]:
        terminal.say("invalid", f"{name_of(result)}: {fault}", "red")
    if len(faults) > _MOST_FAULTS_SHOWN:
        terminal.say("invalid", f"and {len(faults) - _MOST_FAULTS_SHOWN} more", "red")
    if faults:
        raise Exit(ExitCode.IMPOSSIBLE)
    terminal.tell_what_is_missing(report, name_of(result))
    terminal.write_out(f"valid: {plain(name_of(result))} obeys every rule\n".encode())
