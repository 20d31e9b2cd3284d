"""A document's mentions, gathered by what they say once its abbreviations are spelt out."""

import re
from collections import defaultdict
from typing import NamedTuple

from bioglean.document import Document, Entity
from bioglean.models.linker.symbols import chemical_name
from bioglean.text.abbreviations import abbreviations
from bioglean.text.view import plain

_WORD = re.compile(r"\w+(?:-\w+)*")
#: pERK is phosphorylated ERK, and not PERK, where the document names ERK too. p-ERK always is.
_PHOSPHO = re.compile(r"p(-)?(?=[A-Z]{3}|[A-Z][a-z]{2}\d*\Z)")
_INNER = re.compile(r" ?[(\[]([^()\[\]]{1,14})[)\]]")


class Term(NamedTuple):
    type: str
    text: str
    #: The same with its abbreviations, if it has any, and whether that is one abbreviation and no more.
    short: str = ""
    defined: bool = False


def said(entity: Entity) -> str:
    return " ".join(plain(entity.text).split())


def terms(document: Document) -> dict[Term, list[int]]:
    """Each term, and the places of its mentions among the entities. A long form and its short form are one term."""
    distinct = {entity.text: entity for entity in document.entities}
    plainly = {text: said(entity) for text, entity in distinct.items()}
    texts = [plainly[entity.text] for entity in document.entities]
    places: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, (entity, text) in enumerate(zip(document.entities, texts, strict=True)):
        places[entity.type, text].append(at)
    ends: dict[tuple[str, int], str] = {}
    for entity, text in sorted(zip(document.entities, texts, strict=True), key=lambda pair: len(pair[1])):
        ends[entity.type, entity.end] = text
    spans = dict(abbreviations(document))
    spans = {short[:-1] if short[-1] == "s" else short + "s": span for short, span in spans.items()} | spans
    longs = {short: " ".join(plain(document.text[start:end]).split()) for short, (start, end) in spans.items()}
    known: dict[tuple[str, str], Term] = {}
    for type, text in places:
        if text in spans:
            marked = ends.get((type, spans[text][1]), text)  # where the long form is a mention, its edges hold
            long = _without_definitions(longs[text] if marked == text else marked, longs)
            known[type, text] = known.setdefault((type, long.lower()), Term(type, long, text, True))
            if marked != text:
                known[type, marked] = known[type, text]
    found: dict[Term, list[int]] = defaultdict(list)
    stems = {text[:3].upper() for _, text in places}
    for (type, text), own in places.items():
        phospho = type == "GENE" and text not in spans and _PHOSPHO.match(text)
        if phospho and (phospho[1] or text[1:4].upper() in stems):
            text = text[phospho.end() :]
        found[known.get((type, text)) or known.get((type, text.lower())) or _spelt_out(type, text, longs)] += own
    return {term: sorted(own) for term, own in found.items()}


def _without_definitions(text: str, longs: dict[str, str]) -> str:
    """`interleukin (IL)-6` is `interleukin-6`."""
    return _INNER.sub(lambda match: "" if match[1] in longs else match[0], text)


def _spelt_out(type: str, text: str, longs: dict[str, str]) -> Term:
    def spelt(match: re.Match[str]) -> str:
        word = match[0]
        if word in longs:
            return longs[word]
        for at in range(len(word) - 1, 1, -1):  # IL-6, or MMP9
            if word[:at] in longs and (word[at] == "-" or word[at].isdigit() != word[at - 1].isdigit()):
                return f"{longs[word[:at]]} {word[at:].lstrip('-')}"
        return word

    if type == "CHEMICAL" and (name := chemical_name(text)):
        return Term(type, name)
    if not longs or len(text) > 200:
        return Term(type, text)
    if (long := _without_definitions(text, longs)) != text:
        for short in _INNER.findall(text):
            text = text.replace(f"{longs.get(short)} ({short})", short)
    else:
        long = _WORD.sub(spelt, text)
    return Term(type, long, "" if long == text else text)
