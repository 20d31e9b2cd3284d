"""MeSH, NCBI Gene and FamPlex: their download, and an index of their names."""
