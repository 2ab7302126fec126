"""A separator of the user's own, as Quizlet's export allows: `otter---It floats`."""

from collections import Counter

import regex

from gridwright.io.errors import AmbiguousInput, Choice, InputError, quoted
from gridwright.io.limits import MAX_CELLS, MAX_LINES, check_limit
from gridwright.io.wordlist.cells import entry_in
from gridwright.io.wordlist.delimited import split_rows
from gridwright.io.wordlist.rows import Row, lines_of, sample, tidy
from gridwright.io.wordlist.typed_lines import CLUE_SEPARATOR, GAP

_SIGN = r"[\p{S}\p{Pd}#%*@\\§¶•/&_.!?]"
# These belong to a word or a sentence when they stand alone: arc-en-ciel, gato/a, R&D, St. Ives.
_SIGNS = rf"(?>{_SIGN}{{2,}}|(?![\p{{Pd}}/&.!?]){_SIGN})"
_FIRST_SIGNS = regex.compile(rf"((?:(?!{_SIGNS})[^,;\t])++)({_SIGNS})(?=\s*[^\s,;])")
_PUNCTUATION = regex.compile(r"[_.!?]+/?")
_USUAL_SEPARATOR = regex.compile(rf"[,;|]|{CLUE_SEPARATOR.pattern}")
_BETWEEN_CARDS = regex.compile(rf"{_SIGNS}|;+")
_NEARLY_ALL = 0.8


def split_at(text: str, separator: str) -> list[Row]:
    """Every row gets as many cells as the shortest, since a clue may hold the separator too."""
    separator = "\t" if separator.lower() in ("tab", r"\t") else separator.strip(" ") or separator
    if not separator or separator not in text:
        raise InputError(f"--separator: {quoted(separator)} is not in the file")
    check_limit(text.count(separator), MAX_CELLS, "cells in a table")
    text = one_card_per_line(text, separator)
    if separator in (",", ";", "|", "\t"):
        return split_rows(text, separator)
    lines = [(number, line) for number, (line,) in lines_of(text) if any(map(str.isalnum, line))]
    counts = (line.count(separator) for _, line in lines if separator in line)
    cuts = 1 if separator.isspace() else min(counts, default=1)
    return tidy((number, line.split(separator, cuts)) for number, line in lines)


def check_no_unknown_separator(text: str) -> None:
    """Ask where nearly every line has the same signs after its first words."""
    lines = [entry_in(row.cell(0)) for row in sample(lines_of(text[:100_000]))]
    lines = [line for line in lines if any(map(str.isalnum, line))]
    found = Counter(filter(None, map(_unknown_separator, lines)))
    for signs, count in found.most_common(1):
        # Beside a usual separator, these are a blank to fill in, an ellipsis or part of an id.
        if _PUNCTUATION.fullmatch(signs) and all(map(_USUAL_SEPARATOR.search, lines)):
            return
        is_repeated = count > 1 or lines[0].count(signs) > 2
        if is_repeated and count >= min(_NEARLY_ALL * len(lines), max(len(lines) - 1, 3)):
            raise AmbiguousInput(
                f"the lines hold {quoted(signs)}, which may come between a word and its clue: name "
                f"the separator, as in --separator={quoted(signs)}, or use --input-format phrases",
                question=f"Does {quoted(signs)} come between each word and its clue?",
                option="separator",
                choices=[Choice(signs, f"Split each line at {quoted(signs)}")],
            )


def one_card_per_line(text: str, separator: str) -> str:
    """Quizlet can export all its cards in one line, with other signs between one and the next."""
    if "\n" in text.strip() or not 3 <= text.count(separator) <= MAX_LINES:
        return text
    first, *pieces, _ = text.split(separator)
    shared = set.intersection(*(set(_BETWEEN_CARDS.findall(piece)) for piece in sample(pieces)))
    signs = max(sorted(shared), key=len, default=None)
    return text.replace(signs, "\n") if signs and signs not in first else text


def _unknown_separator(line: str) -> str | None:
    found = _FIRST_SIGNS.match(line)
    if not found or found[2] == "|" or found[1][0].isdigit():  # A sum has signs of its own.
        return None
    known = CLUE_SEPARATOR.search(line) or GAP.search(line)
    is_known = known and (known.end() <= found.start(2) or known[0].strip() == found[2])
    return None if is_known else found[2]
