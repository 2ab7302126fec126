"""An instance before validation: what a file says, and the options that override it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from pydantic import ValidationError

from gridwright.io import documents
from gridwright.io.errors import InputError, TablePreview
from gridwright.io.validation import Fault, FieldPath, first_fault
from gridwright.io.wordlist.answers import Answer, WordList, note_lost_symbols, note_repeats
from gridwright.io.wordlist.entries import Listed
from gridwright.models.crossword.schema import MAX_WORDS, Crossword, Wishes, too_many_words
from gridwright.models.puzzles import Instance


@dataclass(frozen=True)
class RawInstance:
    model: type[Instance]
    fields: Mapping[str, Any]
    line_of: Callable[[FieldPath], int | None] = lambda path: None
    is_document: bool = False
    """Whether a document gave the fields, whose words have then had no notes yet."""
    has_keys: bool = True
    """Whether the user wrote the fields' names, and so would know them in a message."""
    lines: tuple[int, ...] = ()
    skipped: tuple[Listed, ...] = ()
    table: TablePreview | None = None

    @classmethod
    def of_document(cls, document: Any, text: str = "", puzzle: str | None = None) -> Self:
        document = documents.as_document(document)
        if documents.is_result(document):
            raise InputError("this is a result, not an instance; it can be checked or rendered")
        model = documents.puzzle_of(document, puzzle).instance
        return cls(model, document, partial(documents.line_of, text, document), is_document=True)

    @classmethod
    def of_list(cls, listed: WordList, options: Mapping[str, Any], *, strict: bool) -> Self:
        """Unless `strict`, or where words may stay out, unusable rows are skipped."""
        chooses = options.get("objective") in ("words", "points") and not options.get("fill")
        may_stay_out = chooses or options.get("best_effort") or options.get("pick")
        # Validation would say the same, but only after spelling every word.
        if len(listed.entries) > 2 * MAX_WORDS and not (chooses or options.get("pick")):
            raise InputError(too_many_words(len(listed.entries)))
        answers, skipped = listed.answers(options, strict=strict and not may_stay_out)
        answers = note_repeats(answers, count_once=bool(options.get("pick")))
        entries = [answer.entry for answer in answers]
        fields: dict[str, Any] = {
            "words": [{"word": e.word, "clue": e.clue, "picture": e.picture} for e in entries]
        }
        if any(answer.text != answer.entry.word for answer in answers):
            fields["remarks"] = "drop"
        if listed.title:
            fields["title"] = listed.title
        lines = tuple([entry.line for entry in entries])

        def line_of(path: FieldPath) -> int | None:
            return lines[int(path[1])] if path[:1] == ("words",) and path[1:] else None

        return cls(
            Crossword,
            fields,
            line_of,
            has_keys=False,
            lines=lines,
            skipped=tuple(skipped),
            table=listed.table,
        )

    def validate(self, overrides: Mapping[str, Any]) -> Instance:
        """The options go in first, since they may supply what the file lacks."""
        options = {
            self._path_of(name): value for name, value in overrides.items() if value is not None
        }
        fields = dict(self.fields)
        for (*section, name), value in options.items():
            if not section:
                fields[name] = value
            elif isinstance(wishes := fields.get("wishes", {}), dict | Wishes):
                fields["wishes"] = dict(wishes) | {name: value}
        try:
            instance = self.model.model_validate(fields)
        except ValidationError as error:
            fault = first_fault(error, self.model)
            refusal = self._refusal(fault, list(options))
            refusal.path = fault.path
            raise refusal from None
        if self.is_document and isinstance(instance, Crossword):
            self._note_doubtful_words(instance)
        return instance

    def _note_doubtful_words(self, crossword: Crossword) -> None:
        text_of = crossword.spelling.answer_in
        answers = [
            Answer(Listed(index, entry.word), text_of(entry.word), crossword.answers[index])
            for index, entry in enumerate(crossword.words)
        ]

        def line_of(index: int) -> int | None:
            return self.line_of(("words", index))

        note_lost_symbols(answers, line_of)
        note_repeats(answers, line_of, count_once=bool(crossword.wishes.pick))

    def _path_of(self, option: str) -> tuple[str, ...]:
        is_wish = "wishes" in self.model.model_fields and option in Wishes.model_fields
        return ("wishes", option) if is_wish else (option,)

    def _refusal(self, fault: Fault, options: list[tuple[str, ...]]) -> InputError:
        for path in options:
            if fault.path[: len(path)] == path:
                puzzle = self.model.model_fields["puzzle"].default
                applies = path[0] in self.model.model_fields
                cause = fault.cause if applies else f"does not apply to a {puzzle} puzzle"
                return InputError(f"--{path[-1].replace('_', '-')}: {cause}")
        cause = str(fault) if self.has_keys else fault.cause
        return InputError(cause, line=self.line_of(fault.path))
