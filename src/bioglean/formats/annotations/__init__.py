"""Formats that hold text with its annotations."""
