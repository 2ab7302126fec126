"""Lumen: light falls by one per step from each candle."""
