"""From entries to answers: which can go in a grid, and what their spelling loses."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.notes import LineOf, note_each
from gridwright.io.wordlist.entries import Listed
from gridwright.models.crossword.letters import Spaces, lost_symbols, spell
from gridwright.models.crossword.remarks import headword
from gridwright.models.crossword.schema import Word, check_length

_MOST_EXAMPLES, _MOST_CAUSES, _MOST_LINES = 3, 10, 200


class Answer(NamedTuple):
    entry: Listed
    text: str
    """The part of the entry that is spelled."""
    letters: Word


class WordList(NamedTuple):
    entries: list[Listed]
    title: str | None = None
    is_verbatim: bool = False
    """Whether remarks are part of the answers, unless the user says otherwise."""

    def answers(self, options: Mapping[str, Any], *, strict: bool) -> list[Answer]:
        """Entries that cannot go in a grid are refused together if `strict`, else passed over."""
        language = options.get("language")
        spaces: Spaces = options.get("spaces") or "drop"
        keeps_remarks = options["remarks"] == "keep" if options.get("remarks") else self.is_verbatim
        answers, faults = [], []
        for entry in self.entries:
            if entry.fault:
                faults.append((entry.line, entry.fault))
                continue
            text = entry.word if keeps_remarks else headword(entry.word)
            letters = spell(text, language, spaces)
            try:
                check_length(entry.word, letters)
                answers.append(Answer(entry, text, letters))
            except ValueError as error:
                faults.append((entry.line, str(error)))
        if faults and (strict or not answers):
            raise _refusal(faults, may_go_on=bool(answers))
        if not answers:
            raise InputError("there are no words in it")
        note_each([(line, f"passed over: {why}") for line, why in faults], "rows are passed over")
        _note_remarks([answer for answer in answers if answer.text != answer.entry.word])
        note_lost_symbols(answers)
        return answers


def note_lost_symbols(answers: Iterable[Answer], line_of: LineOf = int) -> None:
    messages = [
        (entry.line, f"{quoted(entry.word)} stands as {''.join(letters)}, without {quoted(lost)}")
        for entry, text, letters in answers
        if (lost := lost_symbols(text))
    ]
    note_each(messages, "words lose a symbol", line_of)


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
    note_each(messages, "words are repeated", line_of)
    return kept


def _note_remarks(shortened: list[Answer]) -> None:
    if shortened:
        examples = [
            f"{quoted(a.entry.word)} is {''.join(a.letters)}" for a in shortened[:_MOST_EXAMPLES]
        ]
        more = len(shortened) - len(examples)
        note(
            f"remarks stay out of the grid, so {', '.join(examples)}"
            f"{f', and so for {more:,} more' if more else ''}; to keep them, use --remarks keep",
            shortened[0].entry.line,
        )


def _refusal(faults: list[tuple[int, str]], may_go_on: bool) -> InputError:
    (first_line, first), *others = faults
    causes = [first, *(f"line {line}: {why}" for line, why in others[:_MOST_CAUSES])]
    if rest := [str(line) for line, _ in others[_MOST_CAUSES:]]:
        more = ", ..." if len(rest) > _MOST_LINES else ""
        causes.append(f"and {len(rest):,} more, in lines {', '.join(rest[:_MOST_LINES])}{more}")
    rows = "these rows" if others else "this row"
    advice = f". Correct {rows}, or add --best-effort to pass over {'them' if others else 'it'}"
    return InputError("; ".join(causes) + advice * may_go_on, line=first_line)
