"""The room file: `N L` or `ROWS COLS L`, then the cells. Case and spacing do not matter."""

import re
from typing import Any

from gridwright.io.errors import InputError, note
from gridwright.io.limits import MAX_DIGITS, MAX_TEXT_LENGTH, check_limit
from gridwright.models.geometry import Box
from gridwright.models.lumen.schema import (
    FLOOR,
    MAX_STRENGTH,
    SYMBOLS,
    SYMBOLS_EXPLAINED,
    WALL,
    check_size,
)

_DOT = "."
"""Another way to draw floor."""
_SYMBOLS = SYMBOLS + SYMBOLS.lower()
# A sign is read so that a negative number is refused as such, and not as a strange word.
_NUMBER = rf"\s*+(-?[0-9]++)(?![^\s{_SYMBOLS}])"
_HEADER = re.compile(f"{_NUMBER}(?:{_NUMBER})?(?:{_NUMBER})?")
_UNKNOWN_SYMBOL = re.compile(rf"[^\s{_SYMBOLS}{_DOT}]")
_LINE = re.compile(r"\S[^\r\n]*")
_FORMS = "N L for a square room, or ROWS COLS L, where L is the candles' strength"


def looks_like_room(text: str, strength: int | None = None) -> bool:
    """Whether the text opens with two whole numbers, or is a plan that cannot be a word list."""
    header = _HEADER.match(text)
    if header and header[2]:
        return True
    start = header.end() if header else 0
    if _UNKNOWN_SYMBOL.search(text, start):
        return False
    lines = _LINE.findall(text[start:MAX_TEXT_LENGTH].replace(" ", ""))
    is_a_rectangle = len(lines) > 2 and len(set(map(len, lines))) == 1 and len(lines[0]) > 2
    return WALL in text or _DOT in text or is_a_rectangle or strength is not None


def parse_room(text: str, source: str | None = None, strength: int | None = None) -> dict[str, Any]:
    """The `strength` and `rows` of a Room. With a `strength`, the text needs no first line."""

    def refuse(cause: str, position: int) -> InputError:
        return InputError(cause, source, line=_line_at(text, position))

    check_limit(len(text), MAX_TEXT_LENGTH, "characters of text")
    header, top = _HEADER.match(text), len(text) - len(text.lstrip())
    start = header.end() if header else 0
    try:
        numbers = [_number(typed) for typed in header.groups() if typed] if header else []
    except ValueError as error:
        raise refuse(str(error), top) from None
    if unknown := _UNKNOWN_SYMBOL.search(text, start):
        if len(numbers) < 2 and _line_at(text, unknown.start()) == _line_at(text, top):
            raise refuse(f"a room opens with its size: {_FORMS}", top)
        raise refuse(f"{unknown[0]!r} is not {SYMBOLS_EXPLAINED}", unknown.start())

    lines = {line.start(): "".join(line[0].split()) for line in _LINE.finditer(text, start)}
    widths = [len(line) for line in lines.values()]
    drawn = Box(widths[0] if widths else 0, len(widths))
    is_a_rectangle = drawn.height > 1 and drawn.width > 1 and len(set(widths)) == 1
    is_only_a_size = is_a_rectangle and len(set(drawn)) == 2 and sorted(numbers) == sorted(drawn)
    if len(numbers) == 3 or (len(numbers) == 2 and not is_only_a_size):
        strength = numbers.pop()
        if strength > MAX_STRENGTH:
            raise refuse(f"the strength is {strength}; the limit is {MAX_STRENGTH}", start)
    elif strength is None:
        cause = f"the candles' strength is not given; add --strength L, or a first line {_FORMS}"
        raise refuse(cause, top)
    box = Box(numbers[-1], numbers[0]) if numbers else drawn
    if is_a_rectangle and box != drawn and box.area == drawn.area:
        box = _reconciled(box, drawn, _line_at(text, top))
    try:
        check_size(box.height, box.width)
    except ValueError as error:
        raise refuse(str(error), top) from None

    cells = "".join(lines.values()).upper().replace(_DOT, FLOOR)
    # With a size, the cells may be broken into lines in any way. Without one, lines are rows.
    odd = [at for row, at in enumerate(lines) if row == box.height or len(lines[at]) != box.width]
    if odd and not numbers:
        cause = f"this row has {len(lines[odd[0]])} cells, but the first has {box.width}"
        raise refuse(f"{cause}; a space is not a cell", odd[0])
    if len(cells) != box.area:
        raise refuse(
            f"a room of {box.height} by {box.width} has {box.area} cells, but {len(cells)} are "
            "given",
            odd[0] if odd else len(text.rstrip()),
        )
    rows = tuple(cells[start : start + box.width] for start in range(0, len(cells), box.width))
    return {"strength": strength, "rows": rows}


def _number(typed: str) -> int:
    if typed.startswith("-"):
        raise ValueError(f"a room's size and strength cannot be negative: {typed[:20]}")
    if len(typed) > MAX_DIGITS:
        raise ValueError(f"a number has {len(typed)} digits; the limit is {MAX_DIGITS}")
    return int(typed)


def _reconciled(stated: Box, drawn: Box, line: int) -> Box:
    """The size to use where the lines have another shape than is stated, but as many cells."""
    is_swapped = stated == drawn.transposed()
    outcome = "read the room as it is drawn" if is_swapped else "filled the rows from those lines"
    note(
        f"the size is written ROWS COLS, so it says {stated.height} rows of {stated.width} cells, "
        f"but there are {drawn.height} lines of {drawn.width}; {outcome}",
        line,
    )
    return drawn if is_swapped else stated


def _line_at(text: str, position: int) -> int:
    return len((text[:position] + ".").splitlines())
