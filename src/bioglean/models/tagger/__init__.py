"""Finding the mentions in a text that has none marked."""
