"""Where each corpus comes from, and its splits."""
