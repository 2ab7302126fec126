"""Example word lists and rooms, and the best layouts known."""
