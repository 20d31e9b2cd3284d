"""An encoder that reads slots: bags of word pieces, each with marks. `fast` and the tagger are built on it."""
