"""One document, as the linker and its training both see it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from bioglean.document import Document
from bioglean.models.linker.candidates import Finder
from bioglean.models.linker.context import Context, Question
from bioglean.models.linker.known import Answer, starts
from bioglean.models.linker.organisms import Namer
from bioglean.models.linker.species import Setting
from bioglean.models.linker.splitting import readings
from bioglean.models.linker.terms import Term, terms
from bioglean.text.sentences import analysed

#: The types whose candidates a ranker chooses among.
RANKED = ("GENE", "CHEMICAL", "DISEASE")
_OPENS, _CLOSES = (
    re.compile(r"(?: [a-z]{3,12}(?:ide|ate))? ?[(\[] ?"),
    re.compile(r"(?: [a-z]{3,14})?[®™]? ?[)\];]|, (?:[\dA-Z])"),
)


class Reading:
    def __init__(self, document: Document, finders: Mapping[str, Finder], namer: Namer) -> None:
        self.source, self.finders, self.namer = document, finders, namer
        self.document = document if document.analysis or not document.entities else analysed(document)
        self.terms = terms(self.document) if document.entities else {}
        self._contexts: dict[str, Context] = {}
        self._questions: dict[Term, Question] = {}

    @cached_property
    def setting(self) -> Setting:
        entities = self.document.entities
        taxa = {
            entities[at]: self.namer.taxon(term.text)
            for term, own in self.terms.items()
            if term.type == "SPECIES"
            for at in own
        }
        return Setting(self.document, taxa, self.namer)

    @cached_property
    def starts(self) -> set[str]:
        return starts(self.document.analysis.view.text)

    @cached_property
    def _paired(self) -> dict[Term, list[Term]]:
        """Terms that stand as `amrubicin (SM-5887)` does, and so may name one thing."""
        entities, paired = self.document.entities, defaultdict(list)
        mentions = sorted(
            (term.type, entities[at].start, entities[at].end, term) for term, own in self.terms.items() for at in own
        )
        for (type, _, end, one), (other_type, start, last, other) in pairwise(mentions):
            if (
                type == other_type
                and one != other
                and _OPENS.fullmatch(self.document.text, end, start)
                and _CLOSES.match(self.document.text, last)
            ):
                paired[one].append(other)
                paired[other].append(one)
        return paired

    def settled(self, term: Term) -> Answer | None:
        """Its answer, if its name plainly has just one, and its short form suggests no other."""
        find = self.finders[term.type].find
        if not (long := find(term.text)).plain:
            return None
        (answer,) = long.answers
        return answer if not term.short or find(term.short, False).answers.keys() <= {answer} else None

    def question(self, term: Term) -> Question:
        if term.type not in self._contexts:
            own = [each for each in self.terms if each.type == term.type]
            shares = self.setting.shares if term.type == "GENE" else {}
            self._contexts[term.type] = Context(self.finders[term.type], own, self._paired, shares, self.starts)
        if term not in self._questions:
            self._questions[term] = self._contexts[term.type].question(term)
        return self._questions[term]

    def lists(self, term: Term) -> list[list[Term]]:
        """The ways to read a term as a list of others."""
        texts = [term.text] if term.defined else [term.short, term.text]
        return [[Term(term.type, name) for name in names] for text in texts for names in readings(text, term.type)]


def read_ahead(documents: Sequence[Reading], finders: Mapping[str, Finder]) -> None:
    """Work out what will be asked of the documents, a step at a time. It changes no answer, but is quicker."""
    asked = [
        (reading, term)
        for reading in documents
        for term, places in reading.terms.items()
        if term.type in RANKED and not all(reading.document.entities[at].refs for at in places)
    ]
    for type, finder in finders.items():
        finder.find_all(term.text for _, term in asked if term.type == type)
        finder.find_all((term.short for _, term in asked if term.type == type), approximately=False)
    for reading, term in asked:
        if term.type == "GENE":
            _ = reading.setting
    for reading, term in [(reading, term) for reading, term in asked if not reading.settled(term)]:
        reading.question(term)
