"""What the baselines' processes share. Run as a module, it downloads the encoders that it is given."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bioglean.document import Document
from bioglean.errors import BiogleanError
from bioglean.formats.annotations.jsonl import read_jsonl
from bioglean.models.relations.candidates import Schema
from bioglean.neural.manifest import read_manifest

BATCH_SIZE = 32
SEED = 0


def arguments() -> tuple[list[Document], Schema, int, str]:
    """From the command line: the documents, the model's schema, the pairs to sample, and the encoder."""
    documents, model, sample, encoder = sys.argv[1:]
    return list(read_jsonl(documents)), Schema.from_manifest(read_manifest(Path(model))), int(sample), encoder


@contextmanager
def timed(share: float) -> Iterator[None]:
    """Time a block that does `share` of the work, and tell the parent process."""
    started = time.perf_counter()
    yield
    print(json.dumps({"seconds": time.perf_counter() - started, "share": share}))


if __name__ == "__main__":
    from bioglean.neural.encoder import Encoder

    try:
        for name in sys.argv[1:]:
            Encoder.pretrained(name)
    except BiogleanError as error:
        sys.exit(f"error: {error}")
