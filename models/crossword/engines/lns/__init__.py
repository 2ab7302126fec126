"""CP-SAT at any size: most words stay where they are, and a small model places the others."""
