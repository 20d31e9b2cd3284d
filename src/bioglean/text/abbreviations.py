"""The abbreviations that a document defines."""

from bioglean.document import Document, Span
from bioglean.text.sentences import Analysis


def abbreviations(document: Document) -> dict[str, Span]:
    """Each short form as models see it, and the span of its long form in the untouched text. Do not change it."""
    analysis: Analysis = document.analysis or Analysis(document)
    return analysis.abbreviations
