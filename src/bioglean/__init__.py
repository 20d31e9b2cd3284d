"""Relations and nested molecular events from biomedical text."""
