"""The command line's options, in groups that several commands share."""
