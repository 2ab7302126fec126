"""The command `compare`."""

from typing import Annotated, Any

from typer import Option

from gridwright import api
from gridwright.cli.commands import File, examples, request_for, run_and_deliver
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.destination import Destination
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import Looks
from gridwright.cli.options.reading import Reading
from gridwright.cli.options.searching import Searching
from gridwright.io.errors import InputError
from gridwright.io.read import read
from gridwright.io.render.formats import Report, check_renderable

EXAMPLES = examples(
    "compare words.txt",
    "compare words.txt --front -o front.png",
    "compare room.txt --objective candles --objective lit --budget 3",
)


@with_groups
def compare(
    file: File,
    source: Reading,
    asked: Asking,
    search: Searching,
    to: Destination,
    looks: Looks,
    objective: Annotated[
        list[str] | None, Option(help="Only these objectives; repeat it.", metavar="NAME")
    ] = None,
    front: Annotated[bool, Option("--front", help="Trace the trade-off between them.")] = False,
) -> None:
    """Solve under each objective, and score every result on every measure."""
    if front and objective:
        raise InputError("--front has its own objectives; leave out --objective")
    request = request_for(file, search, to, looks)
    instance = read(file, **source.given(), **asked.given())
    check_renderable(
        instance, request.file_format, request.looks, "front" if front else "objectives"
    )

    def work(**watching: Any) -> Report:
        if front:
            return api.front(instance, **search.given(), **watching)
        return api.compare(instance, objective or (), **search.given(), **watching)

    run_and_deliver(work, request, file, to)
