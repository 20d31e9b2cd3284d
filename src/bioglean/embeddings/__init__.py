"""Static vectors, contextual string embeddings, ELMo and frozen transformers, and the cache of their output."""
