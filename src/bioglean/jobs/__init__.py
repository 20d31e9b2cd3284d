"""All that only workflow jobs need."""
