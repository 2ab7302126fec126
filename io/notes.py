"""Notes of one kind about many lines. A long list must not fill the terminal with them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from gridwright.io.errors import note

LineOf = Callable[[int], int | None]
"""From a place to its line, where that takes a search. In a list, a place is a line."""

_MOST_OF_A_KIND = 5

_summarising = ContextVar("summarising", default=True)


@contextmanager
def every_note() -> Iterator[None]:
    token = _summarising.set(False)
    try:
        yield
    finally:
        _summarising.reset(token)


def note_each(messages: Sequence[tuple[int, str]], others: str, line_of: LineOf = int) -> None:
    """Note the first few messages, each with its line, and count the `others`."""
    is_long = _summarising.get() and len(messages) > _MOST_OF_A_KIND + 1
    for place, message in messages[:_MOST_OF_A_KIND] if is_long else messages:
        note(message, line_of(place))
    if is_long:
        note(f"{len(messages) - _MOST_OF_A_KIND:,} more {others}; `gridwright read` lists them")
