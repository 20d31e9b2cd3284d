import gzip

import pytest


@pytest.fixture
def write_text(tmp_path):
    """Makes a folder of pretraining text from the lines of its shards."""

    def write(*shards, heldout=("Aspirin inhibits COX-1.",)):
        folder = tmp_path / "text"
        folder.mkdir(exist_ok=True)
        files = {f"train-{number:04}": lines for number, lines in enumerate(shards)} | {"heldout": heldout}
        for name, lines in files.items():
            (folder / f"{name}.txt.gz").write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode()))
        return folder

    return write


@pytest.fixture
def flair_vectors():
    """Gives what flair's own embeddings make of sentences, with the given models side by side."""
    import numpy as np
    from flair.data import Sentence
    from flair.embeddings import FlairEmbeddings

    def embed(models, sentences):
        parts = []
        for model in models:
            embedded = FlairEmbeddings(model).embed([Sentence(list(words)) for words in sentences])
            parts.append([np.stack([token.embedding.cpu().numpy() for token in sentence]) for sentence in embedded])
        return [np.hstack(sides) for sides in zip(*parts, strict=True)]

    return embed
