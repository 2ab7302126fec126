"""Notes: what the user should know, though the work goes on."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gridwright.models.errors import current_source, located

_collected: ContextVar[list[str] | None] = ContextVar("collected", default=None)


class InputWarning(UserWarning):
    """Something about the input that the user should know, though the work goes on."""


def note(message: str, line: int | None = None) -> None:
    text = located(message, current_source(), line)
    if (collected := _collected.get()) is None:
        warnings.warn(text, InputWarning, stacklevel=2)
    else:
        collected.append(text)


@contextmanager
def collecting_notes() -> Iterator[list[str]]:
    """Keep this thread's notes in a list. `warnings.catch_warnings` would take every thread's."""
    notes: list[str] = []
    token = _collected.set(notes)
    try:
        yield notes
    finally:
        _collected.reset(token)
