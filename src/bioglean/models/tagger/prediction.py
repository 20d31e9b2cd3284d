"""A corpus as the tagger sees it, for the other models to be scored on."""

from collections.abc import Sequence
from pathlib import Path

from bioglean.corpora.splits import DOCUMENTS, SPLITS, load_split
from bioglean.files import atomic_folder, write_json
from bioglean.formats.annotations.jsonl import write_jsonl
from bioglean.models.tagger.tagger import Tagger

_AT_ONCE = 128  # documents


def tag_splits(model: Path, corpus: Path, splits: Sequence[str], fold: int | None, device: str, out: Path) -> None:
    """Write a prepared corpus of these splits, with the tagger's entities and no other annotation."""
    tagger, parts = Tagger.load(model, device), {split: load_split(corpus, split, fold) for split in splits}
    documents = [document for part in parts.values() for document in part]
    chunks = (documents[start : start + _AT_ONCE] for start in range(0, len(documents), _AT_ONCE))
    ids = {split: [document.id for document in part] for split, part in parts.items()}
    with atomic_folder(out) as draft:
        write_jsonl((document for chunk in chunks for document in tagger.extract(chunk)), draft / DOCUMENTS)
        write_json(draft / SPLITS, ids if fold is None else {"folds": {str(fold): ids}})
