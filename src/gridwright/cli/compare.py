"""The command `compare`."""

from pathlib import Path
from typing import Annotated, Any, NoReturn

from typer import Argument, Option

from gridwright import api
from gridwright.cli.commands import RulesFile, examples
from gridwright.cli.delivery import run_and_deliver
from gridwright.cli.experiment import carry_out
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.destination import ComparisonDestination, Output
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import Looks
from gridwright.cli.options.reading import Reading
from gridwright.cli.options.searching import VariedSearching
from gridwright.experiment import Plan
from gridwright.io.errors import InputError, note
from gridwright.io.read import read
from gridwright.io.render.experiment.formats import ExperimentFormat
from gridwright.io.render.formats import Report, check_renderable
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.rules_file import rules_from
from gridwright.sources import files_named_in, list_files, take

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
    looks: Looks,
    objective: Annotated[
        list[str] | None, Option(help="Only these objectives; repeat it.", metavar="NAME")
    ] = None,
    rules: RulesFile = None,
    front: Annotated[bool, Option("--front", help="Trace the trade-off between them.")] = False,
) -> None:
    """Compare objectives on one file or, as an experiment, files, engines, models and seeds."""
    if front and objective:
        raise InputError("--front has its own objectives; leave out --objective")
    fields: dict[str, Any] = source.given() | asked.given() | {"rules": rules}
    options = search.given()
    varied = take(options, ["engine", "formulation", "seed"])
    listed = list_files(files)
    outputs = to.checked(listed + files_named_in(fields))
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
    carry_out(Plan(listed, objective or (), **options, **fields), outputs)


def _compare_one(
    file: Path,
    fields: dict[str, Any],
    search: dict[str, Any],
    outputs: list[Output[Format]],
    looks: Looks,
    objectives: list[str] | None,
) -> NoReturn:
    """With None for the objectives, trace the front."""
    rules, drawing = rules_from(fields.pop("rules")), api.validated(RenderOptions, looks.given())
    instance = read(file, **fields)
    for output in outputs:
        kind = "front" if objectives is None else "objectives"
        check_renderable(instance, output.format, drawing, kind)

    def work(**watching: Any) -> Report:
        if objectives is None:
            return api.front(instance, rules=rules, **search, **watching)
        return api.compare(instance, objectives, rules=rules, **search, **watching)

    run_and_deliver(work, file, outputs, drawing)
