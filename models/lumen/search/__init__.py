"""Whatever makes a room's models fast."""
