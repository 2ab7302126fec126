"""What to search: the words, the shape, the stages of a solve, and what its result may claim."""
