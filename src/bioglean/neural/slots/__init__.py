"""An encoder that reads slots: bags of word pieces, each with marks. `fast` is built on it, as 0.2.0's tagger was."""
