"""The compiled part of the annealer. `loop.anneal` is its only entry point."""
