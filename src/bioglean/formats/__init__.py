"""One module a file format, to and from `Document`."""
