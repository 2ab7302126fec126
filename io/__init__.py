"""Bytes to instances, and results to bytes."""
