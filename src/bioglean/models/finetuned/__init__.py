"""The BERT baselines."""
