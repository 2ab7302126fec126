"""The old home of `Recording`."""

from gridwright.models.language.recording import Recording

__all__ = ["Recording"]
