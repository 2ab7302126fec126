"""The one error that bad input raises, and the one warning that doubtful input gives."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_source: ContextVar[str | None] = ContextVar("source", default=None)


class InputError(ValueError):
    """A file or an option that cannot be used, with the file, the line and the cause."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        source = source or _source.get()
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        return _located(self.cause, self.source, self.line)


class InputWarning(UserWarning):
    """Something about the input that the user should know, though the work goes on."""


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Name this file in every error and note, so that the readers need not pass it around."""
    token = _source.set(source)
    try:
        yield
    finally:
        _source.reset(token)


def note(message: str, line: int | None = None) -> None:
    warnings.warn(_located(message, _source.get(), line), InputWarning, stacklevel=2)


def quoted(text: object, limit: int = 40) -> str:
    """A piece of the input, short and printable enough for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")


def _located(message: str, source: str | None, line: int | None) -> str:
    place = ", ".join(filter(None, [source, f"line {line}" if line else None]))
    return f"{place}: {message}" if place else message
