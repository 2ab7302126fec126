"""Moved to `exhaustive`."""

from gridwright.models.crossword.engines.tree.exhaustive import BoxSearch

__all__ = ["BoxSearch"]
