"""Character language models, whose states are contextual string embeddings (CSE)."""
