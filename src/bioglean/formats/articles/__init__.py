"""Articles and abstracts in XML."""
