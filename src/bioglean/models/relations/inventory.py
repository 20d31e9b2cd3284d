"""What a corpus's candidates come to: the sentences to embed, and the gold relations that are out of reach."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

from bioglean.corpora.splits import load_all, load_split
from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.files import atomic, write_json
from bioglean.models.relations.candidates import Schema, candidate_pairs, gold_labels

log = logging.getLogger(__name__)


def write_sentences(corpus: Path, splits: Sequence[str], tags: str, out: Path) -> None:
    """Write each word sequence that a model will look up in a cache, once, as a JSON list on a line."""
    schema, documents = _read(corpus, splits)
    pairs = (pair for split in documents.values() for pair in candidate_pairs(split, schema))
    sequences = dict.fromkeys(pair.to_embed(tags) for pair in pairs)
    with atomic(out) as draft, draft.open("w", encoding="utf-8") as stream:
        stream.writelines(json.dumps(words) + "\n" for words in sequences)
    log.info("%d sequences, %d words", len(sequences), sum(map(len, sequences)))


def write_coverage(corpus: Path, splits: Sequence[str], out: Path) -> None:
    schema, documents = _read(corpus, splits)
    counts = {split: coverage(documents[split], schema) for split in splits}
    write_json(out, counts)
    for split, count in counts.items():
        log.info("%s: %d of %d gold relations are candidates", split, count["reachable"], count["gold"])


def coverage(documents: Sequence[Document], schema: Schema) -> dict[str, int]:
    """Count the candidates, the distinct gold relations, and those of them that a model with this schema can find."""
    pairs = candidate_pairs(documents, schema)
    return {
        "candidates": len(pairs),
        "gold": sum(len({(r.type, r.head, r.tail) for r in document.relations}) for document in documents),
        "reachable": sum(label in schema.labels for labels in gold_labels(documents, pairs) for label in labels),
    }


def _read(corpus: Path, splits: Sequence[str]) -> tuple[Schema, dict[str, Sequence[Document]]]:
    """A cross-validated corpus is the one split `all`, since each of its documents is training data in some fold."""
    documents: dict[str, Sequence[Document]]
    documents = {split: load_all(corpus) if split == "all" else load_split(corpus, split) for split in splits}
    schema = Schema.learn(documents["all" if "all" in splits else "train"])
    if not schema.labels:
        raise InputError(corpus, "no positive examples: the training data has no relation")
    return schema, documents
