"""What the readers and writers say of bad input, and the one warning that doubtful input gives."""

import warnings

from gridwright.models.errors import (
    InputError,
    current_source,
    located,
    quoted,
    reading,
    suggestion,
)

__all__ = ["InputError", "InputWarning", "note", "quoted", "reading", "suggestion"]


class InputWarning(UserWarning):
    """Something about the input that the user should know, though the work goes on."""


def note(message: str, line: int | None = None) -> None:
    warnings.warn(located(message, current_source(), line), InputWarning, stacklevel=2)
