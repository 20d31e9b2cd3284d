"""The floors that every relation model should beat."""
