"""The puzzles: their data, rules and solvers. Nothing here reads a file or prints."""
