"""Finds where a sentence denies, hedges or states an aim."""

import re
from itertools import accumulate
from typing import NamedTuple

from bioglean.document import SPECULATION
from bioglean.text.grammar.lexicon import RULES, Meaning, Reach
from bioglean.text.grammar.terms import Terms, vocabulary

_CUE = re.compile(" (?:" + "|".join(f"({'|'.join(patterns)})" for _, patterns in RULES) + ")(?= )")
#: After these, "could" means "was able to".
_SHOWN = vocabulary("showed show shown shows found demonstrated demonstrate demonstrating revealed observed confirmed")
#: A title such as "Effect of X on Y" names a topic and no finding.
_TITLE = re.compile(r"(?:the )?(?:effects?|influence|impact) of ")


class Cue(NamedTuple):
    start: int
    stop: int
    modifier: str
    reach: Reach
    outright: bool
    weak: bool


def find_cues(terms: Terms) -> list[Cue]:
    """In the order of the sentence. None overlap."""
    words, cues = terms.words, []
    if matches := list(_CUE.finditer(f" {' '.join(words)} . ")):
        places = {offset: at for at, offset in enumerate(accumulate((len(word) + 1 for word in words), initial=0))}
        cues = [
            Cue(places[match.start()], places.get(match.end(), len(words)), *meaning)
            for match in matches
            if (meaning := RULES[(match.lastindex or 0) - 1][0])
        ]
    if _TITLE.match(" ".join(words[:4])) and not terms.has_verb:
        cues.insert(0, Cue(0, 1, *Meaning(SPECULATION, Reach.onward)))
    shown = next((at for at, word in enumerate(words if cues else ()) if word in _SHOWN), len(words))
    return [cue for cue in cues if cue.start < shown or words[cue.start] != "could"]
