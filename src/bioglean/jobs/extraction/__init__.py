"""Extraction in the workflow, and the making of the ready model."""
