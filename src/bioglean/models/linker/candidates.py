"""The answers that a name may have, and all that speaks for each without its document."""

import re
from collections import OrderedDict, defaultdict
from collections.abc import Iterable
from math import log1p
from typing import NamedTuple

from bioglean.corpora.vocabularies.index import Vocabulary
from bioglean.corpora.vocabularies.spelling import keys
from bioglean.corpora.vocabularies.tables import Kind
from bioglean.models.linker import known, likeness, near
from bioglean.models.linker.known import Answer, Known
from bioglean.models.linker.memory import Memory
from bioglean.models.linker.trimming import genes_meant, variants

_TABLES = ("seen", "seen loosely", "defined")
EXACT = (
    *(f"tight {kind.name}" for kind in Kind),
    "loose",
    "loose preferred",
    "same case",
    *(f"{table} {what}" for table in _TABLES for what in ("count", "share")),
)
#: How the name was found.
_MATCH = (*EXACT, *near.FEATURES, "trimmed")
_COVER = ("cover", "usual cover", "lacks")
FEATURES = (*_MATCH, *_COVER, "exact answers", "seen with none", *known.FEATURES, "length", "words", "capitals")
_AT = {name: at for at, name in enumerate(_MATCH)}
_NEAR = slice(len(EXACT), len(EXACT) + len(near.FEATURES))
_SAME = [0.0] * len(EXACT) + likeness.SAME + [0.0] * (len(_MATCH) - len(EXACT) - len(likeness.SAME))
_LETTERS = re.compile("[a-z]{2}")
#: The most characters of a name, and the most entries of a loose key.
_LONGEST, _MOST = 200, 96
#: A name of so few letters may stand for anything, and so may a synonym that is short.
_FEW, _SHORT = 3, 5
#: How many names a finder keeps, those last asked for.
KEPT = 1 << 12
#: MeSH's ids have had nine digits since 2015, and the corpora's curators could not give those.
_NEW = re.compile(r"MESH:D\d{9}")
_CLASS = re.compile(r" (?:Inhibitors|Antagonists|Agonists|Blockers|Agents)$")


class Candidates(NamedTuple):
    key: str
    #: Each with its `_MATCH`, and with the species in whose tables it has this name.
    answers: dict[Answer, list[float]]
    taxa: dict[Answer, tuple[int, ...]]
    #: Whether they have this very name, and whether a vocabulary says so.
    exact: bool
    listed: bool
    #: Whether the name is spelt as its one answer's is, and leaves no doubt for a ranker to weigh.
    plain: bool
    #: The features of the name itself.
    own: tuple[float, ...]


class _Exact(NamedTuple):
    """What the exact look-ups give for a name, or else for a variant of it."""

    text: str
    keys: tuple[str, str]
    variant_keys: tuple[str, str]
    rows: dict[Answer, list[float]]
    taxa: dict[Answer, set[int]]
    hidden: set[Answer]


class Finder:
    def __init__(self, type: str, vocabulary: Vocabulary, memory: Memory, blind: bool = False) -> None:
        """If `blind`, it shows what a name would find if the thing that it names were in no table."""
        self.type, self.vocabulary, self.memory, self._blind = type, vocabulary, memory, blind
        self.known = Known(type, vocabulary, memory)
        self._found = OrderedDict[tuple[str, bool], Candidates]()

    def find(self, text: str, approximately: bool = True) -> Candidates:
        return self._found.get((text, approximately)) or self.find_all([text], approximately)[text]

    def find_all(self, texts: Iterable[str], approximately: bool = True) -> dict[str, Candidates]:
        """Each step is taken for all the new names before the next, which keeps its code in the processor's cache."""
        found = {text: self._found.pop((text, approximately), None) for text in dict.fromkeys(texts)}
        new = {text: self._looked_up(text) for text, each in found.items() if not each}
        unknown = {text: each for text, each in new.items() if approximately and _is_unknown(each)}
        loose, hidden = [each.keys[1] for each in unknown.values()], [each.hidden for each in unknown.values()]
        nearly = dict(zip(unknown, near.near_answers(loose, self.known, hidden), strict=True)) if unknown else {}
        whole = {text: each or self._candidates(new[text], nearly.get(text, {})) for text, each in found.items()}
        self._found.update(((text, approximately), each) for text, each in whole.items())
        while len(self._found) > KEPT:
            self._found.popitem(last=False)
        return whole

    def features(self, found: Candidates, answer: Answer, matched: bool) -> list[float]:
        """Its `FEATURES`. Unless `matched`, it answers another name, and how it was found for this one is left out."""
        wording = self.known.wording if matched and len(answer) == 1 else None
        return [
            *(found.answers[answer] if matched else [0.0] * len(_MATCH)),
            *(wording.cover(found.key, answer[0]) if wording else [0.0] * len(_COVER)),
            *found.own[:2],
            *self.known.facts(answer).features,
            *found.own[2:],
        ]

    def _looked_up(self, text: str) -> _Exact:
        text = text if len(text) <= _LONGEST else ""
        own = last = keys(text, self.type)
        rows, taxa = self._exact(text, *own)
        for other in () if rows else variants(text, self.type):
            if not rows and other != text:
                rows, taxa = self._exact(other, *(last := keys(other, self.type)))
                for row in rows.values():
                    row[_AT["trimmed"]] = 1
        if len(rows) > 1:
            rows = {each: row for each, row in rows.items() if self._outranks_training(each, row)} or rows
        return _Exact(text, own, last, {} if self._blind else rows, taxa, set(rows if self._blind else ()))

    def _candidates(self, name: _Exact, nearly: dict[Answer, list[float]]) -> Candidates:
        text, (tight, loose), rows, exact = name.text, name.keys, name.rows, len(name.rows)
        for answer, features in nearly.items():
            rows.setdefault(answer, _SAME.copy())[_NEAR] = features
        if self.type == "GENE" and rows:
            seen = {answer[0] for answer, row in rows.items() if row[_AT["seen count"]]}
            if (meant := genes_meant(*name.variant_keys, self.vocabulary, seen)) is not None:
                taxon = self.vocabulary.taxon
                rows = {each: row for each, row in rows.items() if each[0] in meant or not taxon[each[0]]}
        counts = self.memory.tight.get(tight, {})
        none = counts.get("", 0) / (sum(counts.values()) + 0.5)
        plain = exact == 1 and not none and any(_is_plain(row, len(tight)) for row in rows.values())
        listed = any(any(row[: _AT["same case"]]) for row in rows.values())
        shape = min(len(tight), 16) / 8, min(loose.count(" "), 5) / 2, sum(map(str.isupper, text)) / (len(text) or 1)
        species = {answer: tuple(each) for answer, each in name.taxa.items() if answer in rows}
        return Candidates(loose, rows, species, bool(exact), listed, plain, (log1p(exact), none, *shape))

    def _exact(self, text: str, tight: str, loose: str) -> tuple[dict[Answer, list[float]], dict[Answer, set[int]]]:
        vocabulary, memory = self.vocabulary, self.memory
        rows: dict[Answer, list[float]] = defaultdict(_SAME.copy)
        taxa: dict[Answer, set[int]] = defaultdict(set)
        for value in vocabulary.tight[tight]:
            concept, kind = divmod(value, 8)
            answer: Answer = (vocabulary.group[concept],)
            row = rows[answer]
            row[kind] = 1
            row[_AT["same case"]] += kind == Kind.preferred and vocabulary.name(concept) == text
            taxa[answer].add(vocabulary.taxon[concept])
        for value in vocabulary.loose[loose][:_MOST]:
            concept, kind = divmod(value, 8)
            row = rows[answer := (vocabulary.group[concept],)]
            row[_AT["loose"]] = 1
            if kind in (Kind.preferred, Kind.description):
                row[_AT["loose preferred"]] = 1
            taxa[answer].add(vocabulary.taxon[concept])
        learnt = memory.tight.get(tight, {}), memory.loose.get(loose, {}), memory.defined.get(tight, {})
        for table, counts in zip(_TABLES, learnt, strict=True):
            for ids, count in counts.items():
                if answer := self.known.answer(ids):
                    rows[answer][_AT[f"{table} count"]] = log1p(count)
                    rows[answer][_AT[f"{table} share"]] = count / sum(counts.values())
        return dict(rows), taxa

    def _outranks_training(self, answer: Answer, row: list[float]) -> bool:
        """So does a heading newer than the corpora, and a class of drugs that they gave one member's id."""
        if row[_AT["loose preferred"]]:
            return self.type != "GENE" and bool(_NEW.fullmatch(self.vocabulary.id(answer[0])))
        return (
            self.type == "CHEMICAL" and row[_AT["loose"]] > 0 and bool(_CLASS.search(self.vocabulary.name(answer[0])))
        )


def _is_unknown(name: _Exact) -> bool:
    """Whether neither the vocabulary nor training has it, and it has the letters for a search."""
    tight, loose = name.keys
    named = any(any(row[: _AT["defined count"]]) for row in name.rows.values())
    return not named and len(tight) > _FEW and bool(_LETTERS.search(loose))


def _is_plain(row: list[float], letters: int) -> bool:
    """Whether the vocabulary or training has the untrimmed name's tight key, and that is too long to be chance."""
    usual = row[Kind.preferred] or row[_AT["seen count"]]
    return not row[_AT["trimmed"]] and (letters > _FEW if usual else letters > _SHORT and any(row[: len(Kind)]))
