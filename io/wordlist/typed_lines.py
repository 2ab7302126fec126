"""Lists as people type them: an entry a line, perhaps with a bullet before and a clue after."""

import re
from collections import Counter
from itertools import accumulate, pairwise

import regex

from gridwright.io.errors import AmbiguousInput, Choice, InputError, note, quoted
from gridwright.io.wordlist.cells import (
    MARKER,
    Look,
    is_latin,
    is_name,
    look_of,
    without_emphasis,
    without_marker,
)
from gridwright.io.wordlist.rows import Row, leave_out, sample, tidy
from gridwright.models.crossword.remarks import headword

# A hyphen inside a word is no separator, nor is the colon of 10:30, or one in brackets.
_SEPARATORS = {
    "colon": r"(?:(?<!\d):+|:(?!\d)|：)(?<!\([^()]{0,30})(?!$)",
    "dash": r"\s[-–—]{1,3}(?=\s|$)|(?<=\w)[-–](?=\s)|—",
    "equals": r"(?<!=)=(?!=)>?|\s<?->|[→↔]",
}
CLUE_SEPARATOR = regex.compile(
    "|".join(f"(?P<{name}>{sign})" for name, sign in _SEPARATORS.items())
)
GAP = regex.compile(r" {2,}|\.{4,}")
_BARE_LABEL = re.compile(r"#?(\d{1,6}(?=\W)|[a-zA-Z](?=[.)]))\s*[-–:.)]?\s+")
_ARTICLES = ("das", "der", "die", "ein", "eine", "las", "les", "los", "the", "van", "von")


def without_markers(lines: list[Row]) -> list[Row]:
    """Take off bullets and numbers. `7 Up` and `E. coli` stay, unless the lines are numbered."""
    marker = _BARE_LABEL if _are_counted(lines) else MARKER
    marks = [marker.match(text) for _, (text,) in lines]
    if not any(marks):
        return lines
    cut = (
        text[mark.end() if mark else 0 :] for (_, (text,)), mark in zip(lines, marks, strict=True)
    )
    unmarked = tidy(
        (row.line, (without_marker(text),)) for row, text in zip(lines, cut, strict=True)
    )
    if sum(map(bool, marks)) <= len(marks) / 2:
        return unmarked
    above_a_mark = zip(lines, pairwise(marks), strict=False)
    headings = [row for row, (own, below) in above_a_mark if below and not own]
    return leave_out(unmarked, [row for row in headings if not _has_clue(row)], "heading")


def split_at_separator(lines: list[Row]) -> list[Row]:
    """`word: clue`, `word - clue`, `word = clue`, or lined up. The commonest is tried first."""
    texts = [text for _, (text,) in sample(lines)]
    votes = Counter(first.lastgroup for text in texts if (first := CLUE_SEPARATOR.search(text)))
    usual = [
        regex.compile(sign) for name, sign in _SEPARATORS.items() if votes[name] > votes.total() / 2
    ]
    if sum(bool(GAP.search(text)) for text in texts) > max(len(texts) / 2, votes.total()):
        usual = [GAP]

    def split(row: Row) -> Row:
        if row.cells[0].isalpha():
            return row
        text = without_emphasis(row.cells[0])
        cut = (usual and usual[0].search(text)) or CLUE_SEPARATOR.search(text)
        parts = (text[: cut.start()].strip(), text[cut.end() :].strip()) if cut else (text,)
        return Row(row.line, parts)

    return [row for row in map(split, lines) if any(row.cells)]


def split_after_first_word(lines: list[Row]) -> list[Row]:
    """genxword's `word clue`, unless most lines have a separator after their first word."""
    heads = [CLUE_SEPARATOR.split(line.cell(0), maxsplit=1) for line in sample(lines)]
    if sum(len(head) > 1 and len(head[0].split()) == 1 for head in heads) > len(heads) / 2:
        return split_at_separator(lines)
    return [Row(line.line, tuple(line.cell(0).split(maxsplit=1))) for line in lines]


def pair_up(lines: list[Row]) -> list[Row]:
    """A word on one line, and its clue on the next."""
    if len(lines) % 2:
        odd = _odd_one_out(lines)
        cause = f"{quoted(odd.cell(0))} is left over when the lines are read in pairs"
        raise InputError(cause, line=odd.line)
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [Row(first.line, first.cells + second.cells) for first, second in pairs]


def _odd_one_out(lines: list[Row]) -> Row:
    """The line without which most pairs are a shorter line, the word, above a longer one."""
    sizes = [len(row.cell(0).split()) for row in lines]
    rises = [above < below for above, below in pairwise(sizes)]
    # Leaving out a later line, rather than the first, moves one pair up by a line at each step.
    gains = [0, *accumulate(up - down for up, down in zip(rises[::2], rises[1::2], strict=True))]
    return lines[2 * max(range(len(gains)), key=lambda step: (gains[step], -step))]


def check_not_alternating(lines: list[Row]) -> None:
    """Ask where every other line looks like a clue, or the lines stand in twos."""
    lines = lines[-2 * min(len(lines) // 2, 20) :]  # From the end, since a title would shift them.
    if len(lines) < 4:
        return
    odd, even = ([look_of(row.cell(0)) for row in lines[start::2]] for start in (0, 1))
    wordy = sorted(sum(look in (Look.PHRASE, Look.PROSE) for look in half) for half in (odd, even))
    steps = [below.line - above.line for above, below in pairwise(lines)]
    in_twos = len(lines) > 4 and max(steps[::2]) < min(steps[1::2])
    if in_twos or wordy[1] - wordy[0] > len(odd) * 2 / 3:
        doubt = "may be the clue of the line above it, or an answer"
        raise _question(lines[1], doubt, Choice("pairs", "A word, and its clue on the next line"))


def check_not_word_clue(rows: list[Row]) -> None:
    """`cat It purrs` has the shape of `pomme de terre`, so only the user can tell them apart."""
    rows = [row for row in sample(rows) if row.cell(0)]
    lines = [headword(row.cell(0)).split() for row in rows]
    clued = [row for row, words in zip(rows, lines, strict=True) if _is_word_then_clue(words)]
    shortest = min((1 if is_name(words) else len(words) for words in lines), default=0)
    if len(rows) > 1 and (shortest > 2 or len(clued) >= len(rows) / 2):
        doubt = "may be a word and its clue, or one phrase"
        choice = Choice("word-clue", "A word and then its clue on each line")
        raise _question((clued or rows)[0], doubt, choice)
    if len(rows) == 1 and shortest > 2:
        note("read the line as one phrase; for separate words, use --input-format words")
    elif clued or (shortest > 1 and len(rows) > 2 and not any(map(_has_article, lines))):
        example = (clued or rows)[0]
        note(
            f"read {quoted(example.cell(0))} as one phrase; for a word and its clue, use "
            "--input-format word-clue",
            example.line,
        )


def _question(example: Row, doubt: str, choice: Choice) -> AmbiguousInput:
    doubt = f"{quoted(example.cell(0))} {doubt}"
    return AmbiguousInput(
        f"{doubt}: say which with --input-format {choice.value} or --input-format phrases",
        line=example.line,
        question=f"{doubt}. How is the list written?",
        option="input_format",
        choices=[choice, Choice("phrases", "One answer on each line")],
    )


def _are_counted(lines: list[Row]) -> bool:
    """Whether most lines begin with the number or letter after that of the line above."""
    labels = [label[1] for row in lines[:100] if (label := _BARE_LABEL.match(row.cell(0)))]
    counts = [int(label) if label.isdigit() else ord(label.lower()) for label in labels]
    steps = sum(second == first + 1 for first, second in pairwise(counts))
    return steps > 0 and steps + 1 > len(lines[:100]) * 2 / 3


def _has_clue(line: Row) -> bool:
    return bool(CLUE_SEPARATOR.search(line.cell(0)))


def _has_article(words: list[str]) -> bool:
    """Whether the phrase begins as `La France` and `der Hund` do."""
    return len(words[0]) <= 2 or words[0].lower() in _ARTICLES


def _is_word_then_clue(words: list[str]) -> bool:
    """Whether the line is long, or changes its case or its script after the first word."""
    if len(words) < 2:
        return False
    first, second, last = words[0], words[1], words[-1]
    rises = first.islower() and second.istitle()
    has_a_count = first.islower() and second.isdigit()
    falls = first.isupper() and second != second.upper()
    changes_script = (
        first[0].isalpha() and last[-1].isalpha() and is_latin(first[0]) != is_latin(last[-1])
    )
    is_long = look_of(" ".join(words)) is Look.PROSE
    return (
        is_long or has_a_count or changes_script or ((rises or falls) and not _has_article(words))
    )
