"""Crossword layout: every word of a list in one connected criss-cross."""
