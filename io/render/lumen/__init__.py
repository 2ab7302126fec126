"""A room in each format."""

from pathlib import Path

TEMPLATES = Path(__file__).parent / "templates"
