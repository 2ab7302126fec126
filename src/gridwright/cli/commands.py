"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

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


def examples(*commands: str) -> str:
    return "\n\n".join(["Examples:", *(f"gridwright {command}" for command in commands)])
