"""PubMed's "Abstract (text)". A record's paragraphs are its citation, title, authors, notes, abstract and ids."""

import re
from collections.abc import Iterator

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.formats.citation import citation
from bioglean.formats.lines import Head, Options, check_text, raw_lines
from bioglean.formats.records.papers import Papers
from bioglean.formats.source import LIMIT, TOO_LONG, Source

_NUMBER = re.compile(r"\d+\. +")
_CITATION = re.compile(r"(?P<journal>[^.]{2,300})\. (?P<year>(?:1[89]|20)\d\d)\b(?:[;:.(-]| [A-Z])")
_ID = re.compile(r"(DOI|PMCID|PMID): *(\S+)(?:\s+\[.*\])?")
_FLAG = re.compile(r"RETRACTED ARTICLE\.?\s*")
_LANGUAGE = re.compile(r"\[(?:Article in|Abstract available)")
_NOTE = re.compile(
    r"(?:Author information|Collaborators|Investigators)\b.{0,8}:|(?:Comment|Erratum|Update|Retraction|Retracted and"
    r"|Republished|Corrected and|Expression of|Reprint|Summary for|Original report|Dataset|Associated)"
    r"[\w ]{0,30} (?:in|on|of|for|from)\n"
)
#: How a notice of copyright starts. An abstract may well speak of what is published or licensed.
_RIGHTS = re.compile(
    r"©|\([cC]\) ?\d{4}|(?:Crown )?Copyright(?::| ©| \(c\)| \d{4})|Published (?:by|on behalf of|\d{4}\.)"
    r"|This (?:article|work) is (?:protected by|licensed under)|(?:[A-Z]\w+ ){1,3}Publishers\b"
)
_OTHER = "Publisher: "  # an abstract in another language


def is_abstract_text(head: Head) -> bool:
    """Notes that cite a paper may have a PMID on a line of its own too, but do not start with a journal and a year."""
    start = head.text[:1000].partition("\n\n")[0].replace("\n", " ")
    numbered = any(_NUMBER.match(line) and _CITATION.search(line) for line in head.lines[:5])
    book = _NUMBER.match(start) and re.search(r"(?m)^In: |\[Internet\]|^1\. RETRACTED", head.text[:2000])
    return bool((numbered or book or _CITATION.match(start)) and re.search(r"(?m)^PMID: \d+ *(\[.*\] *)?$", head.text))


def read_abstract_text(source: Source, options: Options) -> Iterator[Document]:
    place = 0
    with Papers(source) as papers:
        for place, (number, paragraphs, ids) in enumerate(_records(source, options), 1):
            with options.document(source.path, number):
                check_text("".join(paragraphs))
                if "PMID" not in ids:
                    raise ValueError("the record has no PMID line, so it may have been cut short")
                yield papers.paper(place, *_paper(paragraphs, ids))
    if not place:
        raise InputError(source.path, "there are no records in PubMed's Abstract (text) here")


def _records(source: Source, options: Options) -> Iterator[tuple[int, list[str], dict[str, str]]]:
    """Each record's first line, its paragraphs up to its PMID, and its ids. What follows the PMID is no abstract."""
    paragraphs: list[list[str]] = []
    ids: dict[str, str] = {}
    start = size = last = 0
    for number, line in raw_lines(source, options.encoding):
        blanks, last, line = number - last - 1, number, line.strip()
        numbered = _NUMBER.match(line)
        cited = _CITATION.match(line, numbered.end() if numbered else 0) or _FLAG.search(line)
        if sum(map(bool, ["PMID" in ids, blanks > 1, numbered, cited])) > 2 or (not start and (numbered or cited)):
            if start:
                yield start, ["\n".join(lines) for lines in paragraphs], ids
            start, size, paragraphs, ids = number, 0, [[line[numbered.end() :] if numbered else line]], {}
        elif found := _ID.fullmatch(line):
            ids.setdefault(found[1], found[2])
        elif start and "PMID" not in ids:
            paragraphs += [[]] if blanks else []
            paragraphs[-1].append(line)
            if (size := size + len(line) + 20) > LIMIT:
                raise InputError(source.path, TOO_LONG, start)
    if start:
        yield start, ["\n".join(lines) for lines in paragraphs], ids


def _paper(paragraphs: list[str], ids: dict[str, str]) -> tuple[str, str, dict[str, object]]:
    retracted = any(_FLAG.match(each) or re.match(r"Retraction (?:in|of)\n", each) for each in paragraphs)
    kept = (_FLAG.sub("", each) for each in paragraphs if not _NOTE.match(each) and not _LANGUAGE.match(each))
    rest = [each.replace("\n", " ") for each in kept if each] or [""]
    cited = _CITATION.match(rest[0])  # a book starts with its title
    title, _authors, *rest = [*rest[bool(cited) :], "", ""]
    ours = [each for each in rest if each and not each.startswith(_OTHER)]
    # The notice of copyright is a short paragraph after the abstract or, where there is none, in its place.
    ours = [each for each in ours if len(each) > 600 or not _RIGHTS.match(each)]
    other = next((each.removeprefix(_OTHER) for each in rest if each.startswith(_OTHER)), "")
    year, journal = (cited["year"], cited["journal"]) if cited else ("", "")
    known = citation(ids["PMID"], ids.get("PMCID"), ids.get("DOI"), year, journal, (), title, retracted)
    return title, " ".join(ours) or other, known | ({"other_abstract": other} if ours and other else {})
