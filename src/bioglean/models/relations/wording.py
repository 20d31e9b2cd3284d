"""Holds the relations that a network found to the wording of their sentences."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from bioglean.document import NEGATION, Document, Relation
from bioglean.formats.annotations.gad import RECORDED
from bioglean.text.grammar.lists import Lists
from bioglean.text.sentences import split_sentences
from bioglean.text.stance import Stance, stance_of

#: A label is impartial if its sentences deny so many of its relations, and such a share. Of ChemProt's they deny 1%.
_LEAST, _SHARE = 3, 0.1
#: DrugProt marks the C of "C-terminal" as a chemical, and as a part of the protein. That says nothing of the protein.
_PART_OF, _END = "CPR:1", re.compile(r"[NC]|NH\W?[23₂]\W?|COOH|amino|carboxyl?", re.IGNORECASE)


def as_worded(
    document: Document, relations: Sequence[Relation], impartial: Container[str] = ()
) -> tuple[Relation, ...]:
    """Each relation with its modifiers, less the pairs that "respectively" rules out, and a protein's own ends.

    One stays as it is if its label is impartial, as GAD's is: curators record a pair whatever was found of it.
    """
    return tuple(_as_worded(document, relations, impartial)) if relations else ()


def impartial_labels(documents: Sequence[Document]) -> list[str]:
    """Those that a corpus gives to pairs that their sentence denies, such as `no_effect` or `studied`."""
    total, denied = Counter[str](), Counter[str]()
    for document in documents:
        stated = [relation for relation in document.relations if NEGATION not in relation.modifiers]
        total.update(relation.type for relation in stated)
        denied.update(relation.type for relation in as_worded(document, stated) if NEGATION in relation.modifiers)
    return sorted(label for label, count in denied.items() if count >= max(_LEAST, _SHARE * total[label]))


def _as_worded(document: Document, relations: Sequence[Relation], impartial: Container[str]) -> Iterator[Relation]:
    sentences = split_sentences(document)
    places = {entity.id: (at, entity) for at, sentence in enumerate(sentences) for entity in sentence.entities}
    grammar: dict[int, tuple[Stance, Lists]] = {}
    for relation in relations:
        ends = [places[end] for end in (relation.head, relation.tail) if end in places]
        if relation.type == RECORDED or relation.type in impartial or len(ends) < 2 or ends[0][0] != ends[1][0]:
            yield relation
            continue
        (at, head), (_, tail) = ends
        if relation.type == _PART_OF and _END.fullmatch(head.text):
            continue
        if at not in grammar:
            grammar[at] = (stance := stance_of(sentences[at])), Lists(stance.terms, sentences[at].entities)
        stance, lists = grammar[at]
        if not lists.crossed(head, tail):
            yield relation.changed(modifiers=stance.between(head, tail))
