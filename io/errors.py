"""What the readers and writers say of bad input, and the one warning that doubtful input gives."""

from gridwright.models.errors import InputError, quoted, reading, suggestion
from gridwright.models.notes import InputWarning, note

__all__ = ["InputError", "InputWarning", "note", "quoted", "reading", "suggestion"]
