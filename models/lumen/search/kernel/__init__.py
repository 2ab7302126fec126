"""The inner loops of a room's search, which numba compiles."""
