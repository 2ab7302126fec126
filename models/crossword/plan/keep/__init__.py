"""Keeping an earlier layout through changes to its list. It is plain Python, and starts at once."""
