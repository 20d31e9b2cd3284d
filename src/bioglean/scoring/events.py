"""Events, scored as the BioNLP'11 GENIA shared task scores them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bioglean.document import Document, Event
from bioglean.errors import BiogleanError
from bioglean.scoring.counts import Counts, Score
from bioglean.scoring.matching import Matcher
from bioglean.scoring.normal_form import Side, normal_form
from bioglean.scoring.pairing import pair_documents

#: For each way to match: whether spans are approximate, and whether nested events are.
MATCHES = {"approximate": (True, True), "approximate-span": (True, False), "strict": (False, False)}
_GENIA_TYPES = {
    *("Gene_expression", "Transcription", "Protein_catabolism", "Phosphorylation", "Localization", "Binding"),
    *("Regulation", "Positive_regulation", "Negative_regulation", "Negation", "Speculation"),
}


def score_events(
    gold: Iterable[Document], predicted: Iterable[Document], match: str = "approximate", task: int = 1
) -> Score:
    """Task 1 scores events less their sites and locations, task 2 whole events, and task 3 their modifiers."""
    if match not in MATCHES:
        raise BiogleanError(f"the match is {match!r}, not one of {', '.join(MATCHES)}")
    if task not in (1, 2, 3):
        raise BiogleanError(f"the task is {task!r}, not 1, 2 or 3")
    pairs = pair_documents(gold, predicted)
    counted = {wanted.id: _count_document(wanted, given, match, task) for wanted, given in pairs}
    return Score.from_documents(counted, among=_GENIA_TYPES if _is_genia([wanted for wanted, _ in pairs]) else None)


def _is_genia(gold: Sequence[Document]) -> bool:
    """Only GENIA's types are fixed. For other gold, a type that it lacks may still be the task's, and so counts."""
    types = {kind for document in gold for event in document.events for kind in (event.type, *event.modifiers)}
    entities = {entity.type for document in gold for entity in document.entities if entity.given}
    return types <= _GENIA_TYPES and entities == {"Protein"}


def _count_document(gold: Document, predicted: Document, match: str, task: int) -> dict[str, Counts]:
    if not predicted.entities:  # its arguments can only mean the gold's entities
        predicted = replace(predicted, entities=gold.unannotated().entities)
    sides = normal_form(gold, gold, sites=task == 2), normal_form(predicted, gold, sites=task == 2)
    matcher = Matcher(gold, *sides, *MATCHES[match])
    wanted, given = (_by_type(side, modifiers=task == 3) for side in sides)
    same = matcher.inner_events if task == 3 else matcher.events
    return {kind: _count(wanted[kind], given[kind], same) for kind in {*wanted, *given}}


def _by_type(side: Side, modifiers: bool) -> dict[str, list[Event]]:
    grouped = defaultdict(list)
    for event in side.events:
        for kind in event.modifiers if modifiers else (event.type,):
            grouped[kind].append(event)
    return grouped


def _count(gold: Sequence[Event], answer: Sequence[Event], same: Callable[[Event, Event], bool]) -> Counts:
    matches = [(wanted.id, given.id) for wanted in gold for given in answer if same(wanted, given)]
    gold_match, answer_match = len({wanted for wanted, _ in matches}), len({given for _, given in matches})
    surplus = max(answer_match - gold_match, 0)  # several answers for one gold event are neither right nor wrong
    return Counts(len(gold), gold_match, len(answer) - surplus, answer_match - surplus)
