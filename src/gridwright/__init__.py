"""Grid puzzles as constraint models."""
