"""The notes of one reading: those that need a decision first, and long runs of one kind counted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from gridwright.models.notes import Note, collecting_notes, emit, note

LineOf = Callable[[int], int | None]
"""Finds the line of a place in a document. In a word list, a place is already a line."""
Messages = Sequence[tuple[int, str]]
"""Each with its place."""
Detail = Literal["brief", "decisions", "all"]
"""Which notes are given one by one, however many there are: none, those that need a decision, or
all."""

_FEW = 5

_detail: ContextVar[Detail] = ContextVar("detail", default="brief")


@contextmanager
def notes_in_detail(detail: Detail) -> Iterator[None]:
    token = _detail.set(detail)
    try:
        yield
    finally:
        _detail.reset(token)


@contextmanager
def notes_in_order() -> Iterator[None]:
    """Hold the notes back until the end, and then give the routine ones last."""
    notes: list[Note] = []
    try:
        with collecting_notes() as notes:
            yield
    finally:
        for held in sorted(notes, key=lambda held: held.routine):
            emit(held)


def note_each(
    messages: Messages, others: str, line_of: LineOf = int, *, routine: bool = False
) -> None:
    """Note messages of one kind. Of many, the first are given and the `others` are counted."""
    is_wanted = _detail.get() == "all" or (_detail.get() == "decisions" and not routine)
    shown = len(messages) if is_wanted or len(messages) <= _FEW + 1 else 1 if routine else _FEW
    for place, message in messages[:shown]:
        note(message, line_of(place), routine=routine)
    if rest := len(messages) - shown:
        command = "gridwright read --all-notes" if routine else "gridwright read"
        note(f"{rest:,} more {others}; `{command}` lists them", routine=routine)


def note_oddities(messages: Messages, others: str, line_of: LineOf = int) -> None:
    """A few odd rows may be mistakes. Where many are odd in the same way, that is routine."""
    note_each(messages, others, line_of, routine=len(messages) > _FEW + 1)
