"""What the tests of the readers of articles and annotations share."""

from pathlib import Path

import bioglean

FAULTS = Path(__file__).parent / "faults"


def fault(name):
    return list(bioglean.read(FAULTS / name))


def outline(document):
    return [(section.part, document.text[section.start : section.end]) for section in document.sections]


def jats(body, meta="", rest="", attributes=""):
    return f"<article{attributes}><front><article-meta>{meta}</article-meta></front><body>{body}</body>{rest}</article>"


def pubmed_record(pmid, article, citation="", data=""):
    inner = f"<MedlineCitation><PMID>{pmid}</PMID><Article>{article}</Article>{citation}</MedlineCitation>"
    return f"<PubmedArticle>{inner}<PubmedData>{data}</PubmedData></PubmedArticle>"
