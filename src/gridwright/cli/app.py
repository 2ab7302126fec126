"""The program and its list of commands, each of which has a file."""

import json
from importlib.metadata import version
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from gridwright.app import command as in_the_browser
from gridwright.cli import check, compare, enumeration, model, read, render, solve, terminal
from gridwright.cli.commands import examples
from gridwright.cli.process import reporting
from gridwright.io.documents import json_schema


class _WithoutTypes:
    """Typer has no setting to hide the <bool> beside a flag and the <list[Path]> beside files."""

    def get_params(self, ctx: Any) -> Any:
        parameters = super().get_params(ctx)  # type: ignore[misc]
        for parameter in parameters:
            if isinstance(parameter, TyperArgument) or parameter.is_flag:
                parameter.display_type_rich = lambda ctx: None
            elif parameter.multiple:
                parameter.metavar = parameter.metavar or "NAME"
        return parameters


class _Command(_WithoutTypes, TyperCommand):
    pass


class _Program(_WithoutTypes, TyperGroup):
    pass


app = Typer(
    cls=_Program,
    help="Lay out crosswords and light Lumen rooms, and say how good the answer is.",
    epilog=examples("app", "solve words.txt", "solve words.txt -o sheet.pdf", "solve room.txt"),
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


app.command(cls=_Command, epilog=in_the_browser.EXAMPLES)(in_the_browser.app)
app.command(cls=_Command, epilog=solve.EXAMPLES)(solve.solve)
app.command(cls=_Command, epilog=read.EXAMPLES)(read.read)
app.command(cls=_Command, epilog=compare.EXAMPLES)(compare.compare)
app.command("enumerate", cls=_Command, epilog=enumeration.EXAMPLES)(enumeration.enumerate_solutions)
app.command(cls=_Command, epilog=check.EXAMPLES)(check.check)
app.command(cls=_Command, epilog=render.EXAMPLES)(render.render)
app.command(cls=_Command, epilog=model.EXAMPLES)(model.model)


@app.command(cls=_Command)
def schema() -> None:
    """Print the JSON Schema of instances and results."""
    terminal.write_out(json.dumps(json_schema(), indent=2).encode() + b"\n")


def run() -> None:
    with reporting():
        app(prog_name="gridwright")
