"""What is proved of a list without searching it."""
