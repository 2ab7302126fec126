"""The one error that bad input raises, and the pieces of its message."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from importlib import import_module

_MOST_CHOICES = 20

_source: ContextVar[str | None] = ContextVar("source", default=None)
_at_the_command_line = False


class InputError(ValueError):
    """A file or an option that cannot be used, with the file, the line and the cause."""

    path: tuple[str | int, ...] = ()
    """The field of the instance that is at fault, such as ("words", 3), where that is known."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        source = source or _source.get()
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        return located(self.cause, self.source, self.line)


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Name this file in every error and note, so that no reader has to pass its name on."""
    token = _source.set(source)
    try:
        yield
    finally:
        _source.reset(token)


def current_source() -> str | None:
    return _source.get()


def quoted(text: object, limit: int = 40) -> str:
    """A piece of the input, short and printable enough for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")


@contextmanager
def naming_flags(flags: bool = True) -> Iterator[None]:
    """Leave messages as they are written, with the command line's flags, in every thread."""
    global _at_the_command_line
    before, _at_the_command_line = _at_the_command_line, flags
    try:
        yield
    finally:
        _at_the_command_line = before


def for_the_caller(message: str) -> str:
    """A message that says `--time-limit` says `time_limit` to a Python caller."""
    if _at_the_command_line or "--" not in message:
        return message
    # The list of keywords depends on this module, so it is looked up only when it is needed.
    return str(import_module("gridwright.flags").as_keywords(message))


def located(message: str, source: str | None, line: int | None) -> str:
    message = for_the_caller(message)
    place = ", ".join(filter(None, [source, f"line {line}" if line else None]))
    return f"{place}: {message}" if place else message


def suggestion(given: object, choices: Sequence[str]) -> str:
    close = closest(given, choices)
    if close:
        return f"did you mean {close!r}?"
    more = ", ..." if len(choices) > _MOST_CHOICES else ""
    return f"choose from {', '.join(choices[:_MOST_CHOICES])}{more}"


def closest(given: object, choices: Sequence[str]) -> str | None:
    return next(iter(get_close_matches(str(given)[:50].lower(), choices, n=1)), None)
