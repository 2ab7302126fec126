"""The compiled annealer, which finds good layouts but proves nothing."""
