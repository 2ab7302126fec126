"""The compiled part of the annealer. `schedule.anneal` is its only entry point."""
