"""Which character parts the columns of a text, if any does.

csv.Sniffer guesses wrong on a few lines of prose. Here each candidate gets a point for a line that
holds it, and another if no space follows it there, since a comma in a clue has a space after it.
"""

import re

from gridwright.io.wordlist.rows import QUOTED
from gridwright.io.wordlist.typed_lines import CLUE_SEPARATOR

_DELIMITERS = ";,|，、،"
_QUOTED_CELL = re.compile(rf"(?<![^\n\t,;|]) ?{QUOTED}(?= ?(?:[\n\t,;|]|$))")
_SAMPLE_LINES = 200


def find_delimiter(text: str, kind: str | None) -> str | None:
    """None for a list of lines, with or without typed clues."""
    stripped = (line.strip() for line in _QUOTED_CELL.sub("x", text).split("\n"))
    lines = [line for line in stripped if line][:_SAMPLE_LINES]
    delimiter = max(_DELIMITERS, key=lambda mark: (_points(mark, lines), -_distance(mark, lines)))
    points = _points(delimiter, lines)
    tabbed = sum("\t" in line for line in lines)
    # No one types a tab inside a clue, so tabs need fewer points.
    if (tabbed and 4 * tabbed >= points) or (kind == "tsv" and not points):
        return "\t"
    if kind in ("csv", "tsv"):
        return delimiter if points > (0 if kind == "csv" else len(lines)) else None
    if kind == "word-clue":
        return delimiter if points == 2 * len(lines) else None

    typed = [cut.start() for line in lines if (cut := CLUE_SEPARATOR.search(line))]
    if (2 * len(typed), -sum(typed)) > (points, -_distance(delimiter, lines)):
        return None
    # One comma in a list is part of an entry, as in Washington, D.C.
    return delimiter if points > (len(lines) / 2 if delimiter == "," else 0) else None


def _points(mark: str, lines: list[str]) -> int:
    unspaced = re.compile(re.escape(mark) + r"(?!\s|\d{3}\b)")
    return sum((mark in line) + bool(unspaced.search(line)) for line in lines)


def _distance(mark: str, lines: list[str]) -> int:
    """Breaks ties: words are short, so the true separator comes early in its line."""
    return sum(line.index(mark) for line in lines if mark in line)
