"""Moved to `exhaustive`."""

from gridwright.models.crossword.engines.tree.exhaustive import tree_for

__all__ = ["tree_for"]
