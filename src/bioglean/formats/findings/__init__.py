"""Findings for people to read."""
