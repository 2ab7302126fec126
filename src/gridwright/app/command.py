"""The command `app`, and the program `gridwright-app`, which runs it without a terminal."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

EXAMPLES = "\n\n".join(
    [
        "Examples:",
        "gridwright app",
        "gridwright app words.xlsx",
        "gridwright app words.txt --rules mine.py",
    ]
)
_IDLE_SECONDS = 30 * 60
"""With no terminal there is no Ctrl-C, so the server ends this long after its last page closed."""


def app(
    file: Annotated[
        Path | None,
        Argument(help="A word list, room, document or saved result to open.", readable=False),
    ] = None,
    rules: Annotated[
        Path | None,
        Option(
            help="Apply this file's rules(m), and solve again whenever it is saved.",
            metavar="FILE.py",
            readable=False,
        ),
    ] = None,
    port: Annotated[
        int | None,
        Option(help="Listen on this port; 0 takes any free one.", metavar="N", min=0, max=65535),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Make crosswords and light rooms in your browser."""
    from gridwright.app.server import serve  # The other commands need not load a web server.

    serve(file, rules, port, opens_browser=not no_browser)


def main() -> None:
    """Its only argument is a file, which a desktop passes for "Open with"."""
    from gridwright.app.server import serve

    file = Path(sys.argv[1]) if sys.argv[1:] else None
    serve(file, rules=None, port=None, opens_browser=True, idle_seconds=_IDLE_SECONDS)
