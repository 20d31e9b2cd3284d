"""Saved searches and tables: a document for each record."""
