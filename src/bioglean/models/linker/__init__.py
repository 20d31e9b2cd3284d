"""The linker: it gives mentions their database ids and preferred names."""
