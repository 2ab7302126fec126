"""Exhaustive searches, compiled. They answer the CP-SAT models' questions about short lists."""
