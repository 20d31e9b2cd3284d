"""Scores of a workflow run, and the table and page made from them."""
