"""From entries to answers: which entries can go in a grid, and what is lost in spelling them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from gridwright.io.errors import InputError, TablePreview, note, quoted
from gridwright.io.notes import LineOf, note_each, note_oddities
from gridwright.io.wordlist.entries import Listed
from gridwright.io.wordlist.rows import sample
from gridwright.models.crossword.letters import Language, Spelling, lost_symbols
from gridwright.models.crossword.remarks import ARTICLES, headword, without_article
from gridwright.models.crossword.schema import MAX_TITLE_LENGTH, Word, check_length

_MOST_EXAMPLES, _MOST_CAUSES, _MOST_LINES = 3, 10, 200


class Answer(NamedTuple):
    entry: Listed
    text: str
    """The entry without its remarks, if those are dropped."""
    letters: Word


class WordList(NamedTuple):
    entries: list[Listed]
    title: str | None = None
    table: TablePreview | None = None
    is_verbatim: bool = False
    """Whether remarks are part of the answers, unless the user says otherwise."""

    def answers(
        self, options: Mapping[str, Any], *, strict: bool
    ) -> tuple[list[Answer], list[Listed]]:
        """The entries that can go in a grid, and the others. If `strict`, those are an error."""
        language = options.get("language")
        spelling = Spelling(
            language if language in get_args(Language) else None,  # Validation reports a bad one.
            options.get("spaces") or "drop",
            articles=options.get("articles") or "keep",
            spelling_version=1 if options.get("spelling_version") == 1 else 2,
        )
        keeps_remarks = options["remarks"] == "keep" if options.get("remarks") else self.is_verbatim
        answers, unusable = [], []
        for entry in self.entries:
            if entry.fault:
                unusable.append(entry)
                continue
            text = entry.word if keeps_remarks else headword(entry.word, spelling.spelling_version)
            letters = spelling.cells(text)
            try:
                check_length(entry.word, letters)
                answers.append(Answer(entry, text, letters))
            except ValueError as error:
                unusable.append(entry._replace(fault=str(error)))
        faults = [(entry.line, str(entry.fault)) for entry in unusable]
        if faults and (strict or not answers):
            raise _refusal(faults, may_go_on=bool(answers))
        if not answers:
            raise InputError("there are no words in it")
        note_each([(line, f"passed over: {why}") for line, why in faults], "rows are passed over")
        _note_remarks([answer for answer in answers if answer.text != answer.entry.word])
        if not options.get("articles"):
            _note_articles(answers, spelling.language)
        note_lost_symbols(answers)
        return answers, unusable

    def groups(self, title: str | None) -> list["WordList"]:
        """One list for each group, in the order of their first rows. Letter case is ignored."""
        groups: dict[str, list[Listed]] = {}
        for entry in self.entries:
            if not entry.group:
                raise InputError(f"--group-by: {quoted(entry.word)} has no group", line=entry.line)
            groups.setdefault(entry.group.casefold(), []).append(entry)
        if not groups:
            raise InputError("there are no words in it")
        prefix = f"{title}: " if title else ""
        return [
            self._replace(entries=entries, title=(prefix + entries[0].group)[:MAX_TITLE_LENGTH])
            for entries in groups.values()
        ]


def note_lost_symbols(answers: Iterable[Answer], line_of: LineOf = int) -> None:
    messages = [
        (entry.line, f"{quoted(entry.word)} becomes {''.join(letters)}, without {quoted(lost)}")
        for entry, text, letters in answers
        if (lost := lost_symbols(text))
    ]
    note_oddities(messages, "words lose a symbol", line_of)


def note_repeats(
    answers: Iterable[Answer], line_of: LineOf = int, *, count_once: bool
) -> list[Answer]:
    """The answers, without the repeated ones if those count once."""
    seen, kept, messages = set(), [], []
    outcome = "counts once" if count_once else "is placed each time"
    for answer in answers:
        if answer.letters in seen:
            messages.append(
                (answer.entry.line, f"{quoted(answer.entry.word)} is repeated, and {outcome}")
            )
            if count_once:
                continue
        seen.add(answer.letters)
        kept.append(answer)
    if count_once:
        note_each(messages, "words are repeated", line_of, routine=True)
    else:
        note_oddities(messages, "words are repeated", line_of)
    return kept


def _note_remarks(shortened: list[Answer]) -> None:
    if shortened:
        note(
            f"remarks stay out of the grid, so {_examples(shortened)}; to keep them, use "
            "--remarks keep",
            shortened[0].entry.line,
            routine=True,
        )


def _note_articles(answers: list[Answer], language: str | None) -> None:
    """With no language given, one phrase such as `El Paso` is not enough to suggest one."""
    phrases = [answer for answer in answers if not answer.text.isalpha()]

    def with_article(candidates: Sequence[Answer], code: str) -> list[Answer]:
        return [a for a in candidates if without_article(a.text, code) != a.text]

    if language:
        found, options = with_article(phrases, language), "--articles drop"
    else:
        counts = Counter({code: len(with_article(sample(phrases), code)) for code in ARTICLES})
        [(likeliest, count)] = counts.most_common(1)
        found = with_article(phrases, likeliest) if count > 1 else []
        options = f"--language {likeliest} and --articles drop"
    if found:
        message = f"articles go in the grid, so {_examples(found)}"
        note(f"{message}; to leave them out, use {options}", found[0].entry.line)


def _examples(answers: list[Answer]) -> str:
    shown = [f"{quoted(a.entry.word)} is {''.join(a.letters)}" for a in answers[:_MOST_EXAMPLES]]
    more = len(answers) - len(shown)
    return ", ".join(shown) + (f" (and {more:,} more)" if more else "")


def _refusal(faults: list[tuple[int, str]], may_go_on: bool) -> InputError:
    (first_line, first), *others = faults
    causes = [first, *(f"line {line}: {why}" for line, why in others[:_MOST_CAUSES])]
    if rest := [str(line) for line, _ in others[_MOST_CAUSES:]]:
        more = ", ..." if len(rest) > _MOST_LINES else ""
        causes.append(f"and {len(rest):,} more, in lines {', '.join(rest[:_MOST_LINES])}{more}")
    rows = "these rows" if others else "this row"
    advice = f". Correct {rows}, or add --best-effort to pass over {'them' if others else 'it'}"
    return InputError("; ".join(causes) + advice * may_go_on, line=first_line)
