"""The relation paper's classifier."""
