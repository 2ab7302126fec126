"""Why there is no layout: checks before a solve, and conflicts after it."""
