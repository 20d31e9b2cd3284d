"""Timing a model beside the usual ways of classifying relations."""
