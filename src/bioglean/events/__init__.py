"""Nested events: a trigger table and an argument table, each restored by masked diffusion."""
