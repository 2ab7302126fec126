"""The program and its list of commands, each of which has a file."""

import json
from importlib.metadata import version
from typing import Annotated

from typer import Exit, Option, Typer

from gridwright.cli import check, compare, render, solve, terminal
from gridwright.cli.commands import (
    examples,
)
from gridwright.cli.process import reporting
from gridwright.io.documents import json_schema

app = Typer(
    help="Lay out crosswords and light Lumen rooms, and say how good the answer is.",
    epilog=examples("solve words.txt", "solve words.txt -o sheet.pdf", "solve room.txt"),
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        terminal.write_out(f"gridwright {version('gridwright')}\n".encode())
        raise Exit


@app.callback()
def _before_any_command(
    _: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


app.command(epilog=solve.EXAMPLES)(solve.solve)
app.command(epilog=compare.EXAMPLES)(compare.compare)
app.command(epilog=check.EXAMPLES)(check.check)
app.command(epilog=render.EXAMPLES)(render.render)


@app.command()
def schema() -> None:
    """Print the JSON Schema of instances and results."""
    terminal.write_out(json.dumps(json_schema(), indent=2).encode() + b"\n")


def run() -> None:
    with reporting():
        app(prog_name="gridwright")
