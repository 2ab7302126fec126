"""Notes: what the user should know, though the work goes on."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Self

from gridwright.models.errors import current_source, located

_collected: ContextVar["list[Note] | None"] = ContextVar("collected", default=None)


class InputWarning(UserWarning):
    """Something about the input that the user should know, though the work goes on."""


class Note(str):
    """The full text of a note. Its parts are attributes, for a program that shows it in place."""

    message: str
    source: str | None
    line: int | None

    @classmethod
    def of(cls, message: str, source: str | None = None, line: int | None = None) -> Self:
        text = cls(located(message, source, line))
        text.message, text.source, text.line = message, source, line
        return text


def note(message: str, line: int | None = None) -> None:
    text = Note.of(message, current_source(), line)
    if (collected := _collected.get()) is None:
        warnings.warn(text, InputWarning, stacklevel=2)
    else:
        collected.append(text)


@contextmanager
def collecting_notes() -> Iterator[list[Note]]:
    """Keep this thread's notes in a list. `warnings.catch_warnings` would take every thread's."""
    notes: list[Note] = []
    token = _collected.set(notes)
    try:
        yield notes
    finally:
        _collected.reset(token)
