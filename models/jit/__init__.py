"""Support for the search code that numba compiles."""
