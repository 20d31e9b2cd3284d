"""Relations between two mentions of a sentence."""
