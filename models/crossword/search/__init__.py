"""Whatever makes the models fast: the engines, and how they share the time."""
