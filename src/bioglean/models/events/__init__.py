"""What the event models share."""
