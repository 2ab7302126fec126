"""Notes: what the user should know, though the work goes on."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Self

from gridwright.models.errors import current_source, located


class InputWarning(UserWarning):
    """Something about the input that the user should know, though the work goes on."""


class Note(str):
    """The full text of a note. Its parts are attributes, for a program that shows it in place."""

    message: str
    source: str | None
    line: int | None
    routine: bool
    """Whether it only reports what was done, and leaves the user nothing to decide."""

    def __new__(
        cls, message: str, source: str | None = None, line: int | None = None, routine: bool = False
    ) -> Self:
        text = super().__new__(cls, located(message, source, line))
        text.message, text.source, text.line, text.routine = message, source, line, routine
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        """A note from another process is made again from its parts."""
        return type(self), (self.message, self.source, self.line, self.routine)


_collected: ContextVar[list[Note] | None] = ContextVar("collected", default=None)


def note(message: str, line: int | None = None, *, routine: bool = False) -> None:
    emit(Note(message, current_source(), line, routine))


def emit(text: Note) -> None:
    """Hand a note to whoever collects them, or else issue it as a warning."""
    if (collected := _collected.get()) is None:
        warnings.warn(text, InputWarning, stacklevel=3)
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
