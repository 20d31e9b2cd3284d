"""Training the linker. Once its thresholds are chosen on the selection splits, it learns from those too."""

import gzip
import json
import logging
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import save_file

from bioglean.corpora.lessons import load_lesson
from bioglean.corpora.vocabularies.index import Index
from bioglean.corpora.vocabularies.spelling import keys
from bioglean.document import Document
from bioglean.files import atomic_folder
from bioglean.formats.lines import read_lines
from bioglean.models.linker import context, species
from bioglean.models.linker.candidates import Finder
from bioglean.models.linker.fitting import Example, fit
from bioglean.models.linker.learning import SHORTEST, Seen, defined_names, gold, learnt_taxa, remember
from bioglean.models.linker.linker import NAMES
from bioglean.models.linker.memory import Counts, Memory
from bioglean.models.linker.organisms import Namer
from bioglean.models.linker.reading import RANKED, Reading
from bioglean.models.linker.settings import Linker
from bioglean.models.linker.terms import Term, terms
from bioglean.models.linker.thresholds import outcomes, summary, threshold
from bioglean.neural.manifest import WEIGHTS, write_manifest
from bioglean.neural.training.run import Run
from bioglean.progress import track
from bioglean.text.definitions import definitions

log = logging.getLogger(__name__)


class Paper(NamedTuple):
    corpus: str
    selection: bool
    reading: Reading


def train_linker(
    corpora: list[Path], vocabularies: Path, literature: Path, settings: Linker, run: Run, out: Path
) -> None:
    index = Index(vocabularies)
    papers, memories, taxa = read_papers(corpora, index, definitions_in(literature, index), settings.folds)
    weights = fit_rankers([paper for paper in papers if not paper.selection], index, settings, run.seed)
    found = [
        each for paper in papers if paper.selection for each in outcomes(paper.corpus, paper.reading, index, weights)
    ]
    thresholds = {
        type: threshold([each for each in found if each.type == type], settings.wrong_id_cost) for type in RANKED
    }
    scores = summary(found, thresholds)
    log.info("thresholds %s; on the selection splits %s", thresholds, scores)
    weights = fit_rankers(papers, index, settings, run.seed)
    names = {
        type: {each.name: getattr(memory, each.name) for each in fields(memory)} for type, memory in memories.items()
    }
    with atomic_folder(out) as draft:
        save_file(weights, draft / WEIGHTS)
        (draft / NAMES).write_bytes(
            gzip.compress(json.dumps(names | {"SPECIES": taxa}, separators=(",", ":")).encode(), mtime=0)
        )
        write_manifest(
            draft,
            "ids",
            method="linker",
            thresholds=thresholds,
            selection=scores,
            corpora=Counter(paper.corpus for paper in papers),
            vocabularies=index.versions,
            settings=settings.model_dump(mode="json"),
            provenance=run.provenance,
        )


def definitions_in(literature: Path, index: Index) -> dict[str, Counts]:
    pairs = Counter[tuple[str, str]]()
    for path in track(sorted(literature.glob("train-*.txt.gz")), "files of unlabelled text"):
        for _, text in read_lines(path):
            pairs.update((short, text[start:end].lower()) for short, (start, end) in definitions(text).items())
    return {type: defined_names(pairs, type, index[type]) for type in RANKED}


def read_papers(
    corpora: Sequence[Path], index: Index, defined: Mapping[str, Counts], folds: int
) -> tuple[list[Paper], dict[str, Memory], dict[str, int]]:
    """Each document, as it looks without the names of its own fold. And the names of all."""
    documents = [
        (lesson.name, selection, document)
        for lesson in map(load_lesson, corpora)
        for selection, split in ((False, lesson.train), (True, lesson.selection))
        for document in split
    ]
    seen: dict[str, set[Seen]] = {type: set() for type in RANKED}
    for _, _, document in documents:
        for type, name in _names(document, index):
            seen[type].add(name)
    spellings = {
        type: {
            name.ids: index[type].spellings(at) for name in names if (at := index[type].number(name.ids)) is not None
        }
        for type, names in seen.items()
    }
    diseases = index["DISEASE"]  # their words are ordinary ones, so all of MeSH's synonyms teach which are alike
    spellings["DISEASE"] |= {
        diseases.id(at): diseases.spellings(at) for at, major in enumerate(diseases.major) if major
    }

    def fold_of(paper: str) -> int:
        return zlib.crc32(paper.encode()) % folds

    def memories(without: int | None) -> dict[str, Memory]:
        kept = {type: (name for name in names if fold_of(name.paper) != without) for type, names in seen.items()}
        return {type: remember(kept[type], defined[type], spellings[type]) for type in RANKED}

    finders = [
        {type: Finder(type, index[type], each) for type, each in memories(fold).items()} for fold in range(folds)
    ]
    namer = Namer(index["SPECIES"], taxa := learnt_taxa(document for _, _, document in documents))
    papers = [
        Paper(corpus, selection, Reading(document, finders[fold_of(document.id)], namer))
        for corpus, selection, document in documents
    ]
    return papers, memories(None), taxa


def _names(document: Document, index: Index) -> Iterator[tuple[str, Seen]]:
    for term, places in terms(document).items():
        vocabulary = index[term.type] if term.type in RANKED else None
        for at in places:
            answer = gold(term, document.entities[at], vocabulary) if vocabulary else None
            if vocabulary and answer is not None and not (term.type == "GENE" and len(answer) > 1):
                ids = " ".join(sorted(map(vocabulary.id, answer)))
                spelt = (keys(text, term.type) for text in (term.text, term.short * (len(term.short) >= SHORTEST)))
                yield from ((term.type, Seen(document.id, *each, ids)) for each in spelt if each[0])


def fit_rankers(papers: Sequence[Paper], index: Index, settings: Linker, seed: int) -> dict[str, np.ndarray]:
    examples = defaultdict(list)
    for paper in track(papers, "documents"):
        for name, example in _examples(paper.reading, index):
            examples[name].append(example)
    for type in ("GENE", "CHEMICAL"):  # a disease that MeSH lacks rightly takes a wider one's id
        examples[type] += _unknown(type, papers, settings.unknown_names)
    widths = dict.fromkeys(RANKED, len(context.FEATURES)) | {"species": len(species.FEATURES)}
    return {
        key: value
        for name, width in widths.items()
        for key, value in fit(name, examples[name], width, settings, seed).items()
    }


def _unknown(type: str, papers: Sequence[Paper], weight: float) -> Iterator[Example]:
    """Nearly every name in the corpora has an id, and a new drug has none. So known names are posed as unknown."""
    blind: dict[Finder, Finder] = {}
    for term, reading in {term: paper.reading for paper in papers for term in paper.reading.terms}.items():
        if term.type == type and (finder := reading.finders[type]).find(term.text).exact:
            if finder not in blind:
                blind[finder] = Finder(type, finder.vocabulary, finder.memory, blind=True)
            shares = reading.setting.shares if type == "GENE" else {}
            question = context.Context(blind[finder], (), {}, shares, reading.starts).question(Term(type, term.text))
            yield Example(question.features, [False] * len(question.answers), weight)


def _examples(reading: Reading, index: Index) -> Iterator[tuple[str, Example]]:
    for term, places in reading.terms.items():
        if term.type not in RANKED:
            continue
        vocabulary, mentions = index[term.type], [reading.document.entities[at] for at in places]
        answers = Counter(gold(term, mention, vocabulary) for mention in mentions)
        answer, count = answers.most_common(1)[0]
        if answer is not None and not (term.type == "GENE" and len(answer) > 1):
            question = reading.question(term)
            yield term.type, Example(question.features, [each == answer for each in question.answers], count**0.3)
        if term.type == "GENE" and len(shares := reading.setting.shares) > 1:
            for mention, features in zip(mentions, reading.setting.features(mentions), strict=True):
                genes = [vocabulary.number(ref) for ref in mention.refs]
                taxa = {species.OTHER if gene is None else vocabulary.taxon[gene] for gene in genes}
                if taxa & shares.keys():
                    yield "species", Example(features, [taxon in taxa for taxon in shares], 0.3 * len(mentions) ** -0.5)
