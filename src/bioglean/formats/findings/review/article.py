"""What the page shows of a finding's article: its title, the links to it, and the sentences around the finding."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from urllib.parse import quote

from bioglean.document import Document, Part, Span
from bioglean.formats.citation import citation
from bioglean.formats.findings.concepts import spelling

_SITES = {
    "pmid": ("PubMed", "https://pubmed.ncbi.nlm.nih.gov/{}/"),
    "pmcid": ("PMC", "https://pmc.ncbi.nlm.nih.gov/articles/{}/"),
    "doi": ("DOI", "https://doi.org/{}"),
}
#: On each side of the evidence: so many sentences, but no more characters than this.
_SENTENCES, _CHARACTERS = 2, 800
_LONGEST_TITLE = 500
_PMCID = re.compile(r"PMC[0-9]+")


def title_of(document: Document) -> str:
    spans = ((s.start, s.end) for s in document.sections if (s.part or s.type) == Part.title)
    title = spelling(document.text[slice(*min(spans, default=(0, 0)))]).strip()
    return title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE] + "…"


def links_to(document: Document) -> list[tuple[str, str, str]]:
    """The site, the id and the address, for each id that has the form of one."""
    pmid, pmcid, doi = (str(document.metadata.get(key) or "") for key in _SITES)
    ids = citation(pmid, pmcid or (document.id if _PMCID.fullmatch(document.id) else ""), doi)
    known = ((site, ids[key], address) for key, (site, address) in _SITES.items() if key in ids)
    return [(site, name, address.format(quote(name, errors="replace"))) for site, name, address in known]


class Surroundings:
    def __init__(self, document: Document, sentences: Sequence[Span]) -> None:
        starts = (start for start, end in sentences[1:] if document.text[start:end].strip())
        self._edges = [0, *starts, len(document.text)]

    def widen(self, excerpts: Sequence[Span]) -> list[tuple[int, int, int, int]]:
        """Each excerpt's start and end, between those of its context. No context repeats or passes another excerpt."""
        edges, reached, widened = self._edges, 0, []
        for (start, end), following in zip(excerpts, [*(start for start, _ in excerpts[1:]), edges[-1]], strict=False):
            before = edges[max(bisect_right(edges, start) - 1 - _SENTENCES, 0)]
            after = edges[min(bisect_left(edges, end) + _SENTENCES, len(edges) - 1)]
            before, reached = max(before, start - _CHARACTERS, reached), min(after, end + _CHARACTERS, following)
            widened.append((before, start, end, reached))
        return widened
