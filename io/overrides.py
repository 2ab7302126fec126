"""An instance before validation: what a file says, and the options that override it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.validation import Fault, FieldPath, first_fault
from gridwright.io.wordlist.columns import Listed
from gridwright.models.crossword.letters import lost_symbols
from gridwright.models.crossword.schema import Crossword, Wishes
from gridwright.models.puzzles import Instance

_MOST_REMARKS = 10


@dataclass(frozen=True)
class RawInstance:
    model: type[Instance]
    fields: Mapping[str, Any]
    line_of: Callable[[FieldPath], int | None] = lambda path: None
    has_keys: bool = True
    """Whether the user wrote the fields' names, and so would know them in a message."""

    @classmethod
    def of_list(cls, entries: list[Listed]) -> "RawInstance":
        if not entries:
            raise InputError("there are no words in it")

        def line_of(path: FieldPath) -> int | None:
            return next((entries[step].line for step in path if isinstance(step, int)), None)

        words = [(entry.word, entry.clue) for entry in entries]
        return cls(Crossword, {"words": words}, line_of, has_keys=False)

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
            return self.model.model_validate(fields)
        except ValidationError as error:
            raise self._refusal(first_fault(error, self.model), list(options)) from None

    def note_doubtful_words(self, crossword: Crossword) -> None:
        remarks = list(_remarks_on_words(crossword))
        for index, remark in remarks[:_MOST_REMARKS]:
            note(remark, self.line_of(("words", index)))
        if len(remarks) > _MOST_REMARKS:
            note(f"{len(remarks) - _MOST_REMARKS} more words are repeated or lose a symbol")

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
        if self.has_keys:
            cause = str(fault)
        elif fault.path and fault.path[-1] in ("word", "clue"):
            cause = f"the {fault.path[-1]} {fault.cause}"
        else:
            cause = fault.cause
        return InputError(cause, line=self.line_of(fault.path))


def _remarks_on_words(crossword: Crossword) -> Iterator[tuple[int, str]]:
    seen = set()
    for index, (entry, answer) in enumerate(zip(crossword.words, crossword.answers, strict=True)):
        text = quoted(entry.word)
        if answer in seen:
            yield index, f"{text} is repeated, and is placed each time"
        elif symbols := lost_symbols(entry.word):
            yield index, f"{text} stands as {''.join(answer)}, without {quoted(symbols)}"
        seen.add(answer)
