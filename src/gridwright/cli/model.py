"""The command `model`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import gridwright
from gridwright.cli import terminal
from gridwright.cli.commands import File, ObjectiveName, RulesFile, examples
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.reading import Reading
from gridwright.io.errors import InputError, note, reading
from gridwright.io.files import check_writable, name_of, write_whole
from gridwright.io.render.terminal import model_table
from gridwright.models.budget import Formulation
from gridwright.sources import files_named_in

EXAMPLES = examples(
    "model words.txt --formulation box --frame 12x9",
    "model words.txt --rules mine.py -o model.pb.txt",
    "model room.txt --objective candles -o model.pb",
)


@with_groups
def model(
    file: File,
    source: Reading,
    asked: Asking,
    objective: ObjectiveName = None,
    formulation: Annotated[
        Formulation | None, Option(help="Crossword: crossing or box. Lumen: levels or cover.")
    ] = None,
    rules: RulesFile = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Export it, as .pb or as .pb.txt.", metavar="PATH"),
    ] = None,
) -> None:
    """Count the CP-SAT model's variables and constraints, rule by rule, or export it."""
    fields = source.given() | asked.given()
    if output:
        if not output.name.lower().endswith((".pb", ".txt", ".pbtxt")):
            raise InputError("a model is written as .pb, or as text in .pb.txt", str(output))
        check_writable(output, [file, *files_named_in(fields | {"rules": rules})])
    instance = gridwright.read(file, objective=objective, **fields)
    with reading(name_of(file)):
        built = gridwright.build_model(instance, formulation, rules=rules)
    for caveat in built.caveats():
        note(caveat)
    if output:
        write_whole(output, built.exported(as_text=output.suffix.lower() != ".pb"))
    terminal.show(model_table(built.sizes()))
