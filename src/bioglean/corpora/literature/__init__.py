"""The pretraining text: sources write records, and one merge filters, shuffles and shards them."""
