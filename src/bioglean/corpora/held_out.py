"""The one place that says which documents are held out of training, pretraining and dictionaries.

The corpora share abstracts, so one corpus's training set holds papers on which another is scored.
"""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from bioglean.corpora.corpus import Corpus
from bioglean.corpora.registry import CORPORA
from bioglean.corpora.splits import load_split
from bioglean.document import Document

_PMID = re.compile(r"(?:PMID[-: ]?)?0*(\d+)", re.IGNORECASE)
_PMC = re.compile(r"PMC-?(\d+)(?:[-.].*)?", re.IGNORECASE)
log = logging.getLogger(__name__)


def paper_id(name: str) -> str | None:
    """`PMID:1` for 1 or PMID-1, `PMC:1` for PMC1 or PMC-1-04-Results, and None for any other name."""
    if match := _PMID.fullmatch(name):
        return f"PMID:{match[1]}"
    if match := _PMC.fullmatch(name):
        return f"PMC:{match[1]}"
    return None


def held_documents(folders: Mapping[str, Path | str], selection: bool = True) -> Iterator[Document]:
    """Of these prepared corpora, by name: every reporting split, and with `selection` every selection split."""
    for name, folder in folders.items():
        corpus: Corpus = CORPORA[name]
        for split in corpus.scored if selection else corpus.scored[-1:]:
            yield from load_split(folder, split)


class HeldOut:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.papers = {paper for document in documents if (paper := paper_id(document.id))}

    def __contains__(self, name: str) -> bool:
        return paper_id(name) in self.papers

    def drop(self, documents: Iterable[Document]) -> list[Document]:
        documents = list(documents)
        kept = [document for document in documents if document.id not in self]
        log.info("dropped %d of %d documents, which are held out", len(documents) - len(kept), len(documents))
        return kept
