"""One folder a model. `relations` and `events` hold what the models of one task share."""
