"""Running trained models over a stream of the user's documents."""
