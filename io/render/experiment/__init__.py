"""An experiment as a table, and as a plot of value and bound against time."""
