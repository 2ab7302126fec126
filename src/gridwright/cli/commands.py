"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridwright import api
from gridwright.cli.options.destination import Destination
from gridwright.cli.options.looks import Looks
from gridwright.cli.options.searching import Searching
from gridwright.io.render.options import RenderOptions
from gridwright.models.budget import Options
from gridwright.request import Request

_OBJECTIVES = (
    "Crossword: area (default), intersections, side, words, points. "
    "Lumen: dark (default), candles, lit."
)
File = Annotated[
    Path, Argument(help="A word list, room or document; - is standard input.", readable=False)
]
ObjectiveName = Annotated[str | None, Option(help=_OBJECTIVES, metavar="NAME")]
RulesFile = Annotated[
    Path | None,
    Option(help="Run this file's function rules(m).", metavar="FILE.py", readable=False),
]
SavedResult = Annotated[Path, Argument(help="A result saved as JSON.", readable=False)]


def examples(*commands: str) -> str:
    return "\n\n".join(["Examples:", *(f"gridwright {command}" for command in commands)])


def request_for(file: Path, search: Searching, to: Destination, looks: Looks) -> Request:
    formats = tuple(output.format for output in to.checked([file]))
    return Request(Options(), formats, api.validated(RenderOptions, looks.given()))
