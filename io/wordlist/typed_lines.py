"""Lists as people type them: bullets, numbers, comments, and a clue after a colon or a dash."""

import re
from collections import Counter
from string import ascii_lowercase

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.wordlist.rows import Row, tidy

# A hyphen inside a word is no separator, nor is the colon of 10:30.
_SEPARATORS = {
    "colon": r"(?<!\d):|:(?!\d)|：",
    "dash": r"\s[-–—]{1,3}(?=\s|$)|(?<=\w)[-–](?=\s)|—",
    "equals": r"=>?|\s->|→",
}
CLUE_SEPARATOR = re.compile("|".join(f"(?P<{name}>{sign})" for name, sign in _SEPARATORS.items()))
# U+F0B7 and U+F0A7 are Word's bullets, as they arrive on the clipboard.
MARKER = re.compile(
    r"[•◦▪■□●○‣⁃·☐✓➢\uf0b7\uf0a7]\s*|[-–—*+](?:\s+\[[ xX]\])?(?:\s+|$)"
    r"|\(?\d{1,4}(?:\.?\)|\.(?!\d))\s*|\(?[a-z]\)(?:\s+|$)"
)
_BARE_LABEL = re.compile(r"#?(\d+(?=\W)|[a-zA-Z](?=[.)]))\s*[-–:.)]?\s+")
_COMMENT = re.compile(r"#(?!\d|\S*[,;|\t])")
# A line drawn across the page, or Markdown's fence or table rule.
_RULE = re.compile(r"```\w*|[-=_*]{3,}|\|[-|: ]+")
_ARTICLES = ("das", "der", "die", "ein", "eine", "las", "les", "los", "the", "van", "von")


def without_comments(text: str) -> str:
    """Blank out rules and lines that start with #, so that the others keep their numbers."""
    lines = ["" if _RULE.fullmatch(line.strip()) else line for line in text.split("\n")]
    comments = [index for index, line in enumerate(lines) if _COMMENT.match(line)]
    if comments:
        more = f", and {len(comments) - 1} more" if len(comments) > 1 else ""
        note(f"skipped the comment {quoted(lines[comments[0]])}{more}", comments[0] + 1)
    for index in comments:
        lines[index] = ""
    return "\n".join(lines)


def without_marker(text: str) -> str:
    marker = MARKER.match(text)
    return text[marker.end() :] if marker else text


def without_markers(lines: list[Row]) -> list[Row]:
    """Take off bullets and numbers. `7 Up` and `E. coli` lose nothing, unless all lines count."""
    labels = [_BARE_LABEL.match(line.cell(0)) for line in lines]
    counted = [label[1].lower() if label else "" for label in labels]
    numbers = [str(number) for number in range(1, len(lines) + 1)]
    if len(lines) > 1 and counted in (numbers, list(ascii_lowercase[: len(lines)])):
        return [Row(row.line, (_BARE_LABEL.sub("", row.cell(0), count=1),)) for row in lines]
    return tidy(Row(row.line, (without_marker(row.cell(0)),)) for row in lines)


def split_at_separator(lines: list[Row]) -> list[Row]:
    """`word: clue`, `word - clue` or `word = clue`. The list's usual separator goes first."""
    firsts = [CLUE_SEPARATOR.search(line.cell(0)) for line in lines]
    votes = Counter(first.lastgroup for first in firsts if first)
    usual = [sign for name, sign in _SEPARATORS.items() if votes[name] > votes.total() / 2]
    rows = []
    for (number, (text,)), first in zip(lines, firsts, strict=True):
        cut = (usual and re.search(usual[0], text)) or first
        rows.append(Row(number, (text[: cut.start()], text[cut.end() :]) if cut else (text,)))
    rows = tidy(rows)
    clued = [row for row in rows if row.cell(1)]
    if 0 < len(clued) < len(rows) / 2:
        note(
            f"read {quoted(clued[0].cell(1))} as a clue; if it is part of the answer, "
            "use --input-format phrases",
            clued[0].line,
        )
    return rows


def split_after_first_word(lines: list[Row]) -> list[Row]:
    """genxword's `word clue`, unless most lines have a separator after their first word."""
    heads = [CLUE_SEPARATOR.split(line.cell(0), maxsplit=1) for line in lines]
    if sum(len(head) > 1 and len(head[0].split()) == 1 for head in heads) > len(lines) / 2:
        return split_at_separator(lines)
    return [Row(line.line, tuple(line.cell(0).split(maxsplit=1))) for line in lines]


def check_not_word_clue(lines: list[Row]) -> None:
    """`cat It purrs` has the shape of `pomme de terre`, so only the user can tell them apart."""
    clued = [line for line in lines if _is_word_then_sentence(line.cell(0))]
    all_long = all(len(words := row.cell(0).split()) > 2 and not is_name(words) for row in lines)
    if len(lines) > 1 and (all_long or len(clued) >= len(lines) / 2):
        example = (clued or lines)[0]
        raise InputError(
            f"{quoted(example.cell(0))} may be a word and its clue, or one phrase: say which "
            "with --input-format word-clue or --input-format phrases",
            line=example.line,
        )
    if len(lines) == 1 and all_long:
        note("read the line as one phrase; for separate words, use --input-format words")
    elif clued:
        note(
            f"read {quoted(clued[0].cell(0))} as one phrase; for a word and its clue, use "
            "--input-format word-clue",
            clued[0].line,
        )


def is_name(words: list[str]) -> bool:
    """Such as Statue of Liberty, or a few words in capitals."""
    return len(words) <= 4 and words[0][0].isupper() and words[-1][0].isupper()


def _is_word_then_sentence(text: str) -> bool:
    words = text.split()
    if len(words) < 2:
        return False
    first, second = words[:2]
    is_article = len(first) <= 2 or first.lower() in _ARTICLES  # La France, der Hund.
    changes_case = (first.islower() or first.isupper()) and second.istitle() and not is_article
    return changes_case or (len(words) > 3 and not is_name(words))
