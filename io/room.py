"""The room file: `N L` or `ROWS COLS L`, then the cells. Case and spacing do not matter."""

import re
from typing import Any

from gridwright.io.errors import InputError
from gridwright.io.limits import MAX_TEXT_LENGTH, check_limit
from gridwright.models.lumen.schema import MAX_STRENGTH, SYMBOLS, SYMBOLS_EXPLAINED, check_size

_SYMBOLS = SYMBOLS + SYMBOLS.lower()
# A sign is read so that a negative number is refused as such, and not as a strange word.
_NUMBER = rf"\s*+(-?[0-9]++)(?![^\s{_SYMBOLS}])"
_HEADER = re.compile(f"{_NUMBER}{_NUMBER}(?:{_NUMBER})?")
_UNKNOWN_SYMBOL = re.compile(rf"[^\s{_SYMBOLS}]")
_MAX_DIGITS = 18


def looks_like_room(text: str) -> bool:
    """Whether the text opens with two whole numbers."""
    return _HEADER.match(text) is not None


def parse_room(text: str, source: str | None = None) -> dict[str, Any]:
    """The `strength` and `rows` of a Room."""

    def refuse(cause: str, position: int) -> InputError:
        return InputError(cause, source, line=len((text[:position] + ".").splitlines()))

    check_limit(len(text), MAX_TEXT_LENGTH, "characters of text")
    header = _HEADER.match(text)
    if not header:
        raise refuse(
            "a room opens with its size and its candles' strength: N L, or ROWS COLS L",
            len(text) - len(text.lstrip()),
        )
    try:
        height, width, strength = _read_header(header)
    except ValueError as error:
        raise refuse(str(error), header.start(1)) from None
    if strength > MAX_STRENGTH:
        raise refuse(f"the strength is {strength}; the limit is {MAX_STRENGTH}", header.end())
    if unknown := _UNKNOWN_SYMBOL.search(text, header.end()):
        raise refuse(f"{unknown[0]!r} is not {SYMBOLS_EXPLAINED}", unknown.start())

    cells = "".join(text[header.end() :].split()).upper()
    if len(cells) != height * width:
        raise refuse(
            f"a room of {height} by {width} has {height * width} cells, but {len(cells)} are given",
            _find_miscount(text, header.end(), height, width),
        )
    rows = tuple(cells[start : start + width] for start in range(0, len(cells), width))
    return {"strength": strength, "rows": rows}


def _read_header(header: re.Match[str]) -> tuple[int, int, int]:
    """The height, the width and the strength."""
    typed = [number for number in header.groups() if number]
    for number in typed:
        if number.startswith("-"):
            raise ValueError(f"a room's size and strength cannot be negative: {number[:20]}")
        if len(number) > _MAX_DIGITS:
            raise ValueError(f"a number has {len(number)} digits; the limit is {_MAX_DIGITS}")
    *sides, strength = map(int, typed)
    height, width = sides[0], sides[-1]
    check_size(height, width)
    return height, width, strength


def _find_miscount(text: str, start: int, height: int, width: int) -> int:
    """Where the first line that is not a row of the room begins, or else where the cells end."""
    for index, line in enumerate(re.compile(r"\S[^\r\n]*").finditer(text, start)):
        if index == height or len("".join(line[0].split())) != width:
            return line.start()
    return len(text.rstrip())
