"""Users' text made safe to show, and rich's output as plain text."""

import io

import regex
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table

TEXT_WIDTH = 100

_LINE_BREAKS = regex.compile(r"[\t\n\r\u2028\u2029]+")
# Controls, lone surrogates, noncharacters, and the marks that reorder the text after them.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    r"""The text on one line, with whatever a terminal would obey written out, as in \x1b."""
    one_line = _LINE_BREAKS.sub(" ", text)
    return _UNSAFE.sub(lambda match: ascii(match[0]).strip("'"), one_line)


def unbroken(table: Table) -> Table:
    """A table that runs over a narrow terminal, rather than break a word or a `no_wrap` cell."""
    for column in table.columns:
        texts = [str(text) for text in (column.header, *column.cells)]
        pieces = texts if column.no_wrap else " ".join(texts).split()
        column.min_width = max(map(cell_len, pieces), default=0)
    return table


def as_text(renderable: RenderableType) -> str:
    """What a terminal would show, without colour, and the same in every environment."""
    page = io.StringIO()
    console = Console(
        file=page,
        width=TEXT_WIDTH,
        height=25,
        color_system=None,
        force_terminal=False,
        force_jupyter=False,
        legacy_windows=False,
    )
    console.print(renderable, crop=False)
    return "".join(line.rstrip(" ") + "\n" for line in page.getvalue().splitlines())
