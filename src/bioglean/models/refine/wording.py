"""Gives the rules of grammar, which judge relations, a say in events: in denials, hedges and "respectively"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from bioglean.models.refine.documents import Candidates
from bioglean.models.refine.structures import Structure
from bioglean.neural.runtime.calibration import logit, sigmoid
from bioglean.text.grammar.lists import Lists
from bioglean.text.stance import Stance, stance_of

#: What the rules add to a modifier's logit, if they find it between the trigger and the theme, and between the two
#: partners. The second is what they were written for.
_OF_TRIGGER, _OF_PARTNERS = 2.5, 5.0
_THEME, _PARTNERS = ("Theme",), ("Cause", "Theme2")


def as_worded(found: Sequence[Candidates], modifiers: Sequence[str]) -> Iterator[Candidates]:
    """The windows of one sentence share its reading."""
    for _, group in groupby(found, lambda each: id(each.frame.unmasked)):
        windows = list(group)
        sentence = windows[0].frame.unmasked or windows[0].frame.sentence
        stance = stance_of(sentence)
        lists = Lists(stance.terms, sentence.entities)
        for window in windows:
            yield window._replace(structures=_weighed(window, stance, lists, modifiers))


def _weighed(window: Candidates, stance: Stance, lists: Lists, modifiers: Sequence[str]) -> list[Structure]:
    """An event that "respectively" rules out goes, and so do those that take it."""
    mentions, kept = {entity.id: entity for entity in window.frame.sentence.entities}, dict[Structure, Structure]()
    for event in window.structures:
        if any(isinstance(filler, Structure) and filler not in kept for _, filler in event.arguments):
            continue
        theme, partner = _filler(event, _THEME), _filler(event, _PARTNERS)
        ends = [mentions.get(window.nodes[node].id) for node in (theme, partner) if node is not None]
        if ends[1:] and ends[0] and ends[1] and lists.crossed(ends[0], ends[1]):
            continue
        lifts = [0.0] * len(modifiers)
        for node, lift in ((event.trigger, _OF_TRIGGER), (partner, _OF_PARTNERS)):
            if node is not None and theme is not None:
                marks = stance.of_starts(_start(window, node), _start(window, theme))
                lifts = [so_far + lift * (name in marks) for so_far, name in zip(lifts, modifiers, strict=True)]
        kept[event] = replace(
            event,
            arguments=tuple((role, kept[f] if isinstance(f, Structure) else f) for role, f in event.arguments),
            modifiers=sigmoid(logit(np.array(event.modifiers)) + lifts).tolist() if any(lifts) else event.modifiers,
        )
    return list(kept.values())


def _filler(event: Structure, roles: Sequence[str]) -> int | None:
    """The node that has one of these roles or, if an event has it, that event's innermost theme."""
    for role, filler in event.arguments:
        if role in roles:
            return _filler(filler, _THEME) if isinstance(filler, Structure) else filler
    return None


def _start(window: Candidates, node: int) -> int:
    return window.frame.sentence.tokens[window.nodes[node].first][0]
