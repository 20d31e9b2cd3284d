"""Sentences and tokens, with offsets into the untouched text."""
