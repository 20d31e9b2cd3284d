"""ELMo in plain PyTorch, from its published options and HDF5 files."""
