"""The review page: one HTML file that holds its findings, its style and its script."""
