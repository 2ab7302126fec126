"""Which engine runs when: the best layout so far, time slices and worker threads."""
