"""The relation model `fast`: one pass of the encoder for each sentence, and a light one for each pair."""
