"""What `bioglean.open` gives, and `bioglean query` uses. Each call sees the database as it then is."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bioglean.database.answer import Answer
from bioglean.database.judging import judged, taught, verdicts_in_force
from bioglean.database.question import Question
from bioglean.database.schema import CURRENT
from bioglean.database.store import Store, read_manifest, reading
from bioglean.document import Document
from bioglean.errors import BiogleanError
from bioglean.formats.annotations.jsonl import to_document
from bioglean.formats.findings import evidence, network, pairs
from bioglean.formats.findings.cells import table_chunks
from bioglean.formats.registry import OUTPUTS
from bioglean.formats.writing import Writer
from bioglean.paths import in_home

if TYPE_CHECKING:
    from pandas import DataFrame

_OF_PAIRS = {"pairs": pairs.as_table, "graphml": network.as_graphml, "sif": network.as_sif}
_SEPARATORS = {"tsv": "\t", "csv": ","}
#: For each table, what selects its current rows.
_CURRENT = dict.fromkeys(["documents", "mentions", "findings"], CURRENT) | {"verdicts": "verdict NOTNULL"}
log = logging.getLogger(__name__)


class Database:
    def __init__(self, folder: Path | str) -> None:
        self.folder = in_home(folder)
        read_manifest(self.folder)

    def query(self, to: str = "pairs", **question: Any) -> "DataFrame":
        """The pairs, or with `to="tsv"` the evidence. The options are those of `bioglean query`: see `Question`."""
        from bioglean.formats.findings.frames import frame

        if to not in ("pairs", "tsv"):
            raise BiogleanError(f"there is no table {to!r}; there are pairs and tsv, and `write` has the other formats")
        with reading(self.folder) as store:
            answer = Answer(store, Question(**question))
            return frame(pairs.COLUMNS, answer.pairs()) if to == "pairs" else frame(evidence.COLUMNS, answer.evidence())

    def write(self, out: Path | str | None, to: str | None = None, **question: Any) -> None:
        """As `bioglean query` does. With no format, it is the suffix's, and a table's suffix stands for `pairs`."""
        if not to:
            suffix = Path(str(out or "").lower().removesuffix(".gz")).suffix
            to = "pairs" if any(suffix in OUTPUTS[name].outputs for name in _SEPARATORS) else None
            if to and suffix:
                log.info("%s gets the pairs; --to tsv or --to csv writes their evidence", out)
        writer = Writer(out, to, [self.folder])
        with reading(self.folder) as store:
            answer, to = Answer(store, Question(**question)), writer.format.name
            if to in _OF_PAIRS:
                writer.put(_OF_PAIRS[to](answer.pairs(), writer.output))
            elif to in _SEPARATORS:
                writer.put(table_chunks(evidence.COLUMNS, answer.evidence(), _SEPARATORS[to]))
            elif to == "html":
                verdicts, (keys, documents) = _for_the_page(store), answer.documents()
                writer.write(documents, keys=keys, verdicts=verdicts)
            else:
                in_force, (keys, documents) = verdicts_in_force(store), answer.documents()
                writer.write(judged(document, in_force, keys.__contains__)[0] for document in documents)

    def table(self, name: str) -> "DataFrame":
        """All the current rows of `documents`, `mentions`, `findings` or `verdicts`."""
        if name not in _CURRENT:
            raise BiogleanError(f"there is no table {name!r}; there are {', '.join(_CURRENT)}")
        with reading(self.folder) as store:
            store.open(name, "removed")
            return store.sql.frame(f"FROM {name} WHERE {_CURRENT[name]}")

    def judged(self) -> Iterator[Document]:
        """To train on: for each judged pair of mentions, its sentence, with the relations that the verdicts leave."""
        with reading(self.folder) as store:
            store.open("examples")
            verdicts = verdicts_in_force(store)
            rows = store.sql.rows("SELECT finding, example FROM examples ORDER BY finding")
            yield from taught((to_document(json.loads(each)), verdicts[key]) for key, each in rows if key in verdicts)


def _for_the_page(store: Store) -> dict[str, tuple[Any, ...]]:
    """Withdrawn verdicts too, since a browser may still hold what they withdrew."""
    store.open("verdicts")
    rows = store.sql("SELECT finding, verdict, new_type, time FROM verdicts")
    return {key: (verdict or "", type or "", f"{time.isoformat()}Z") for key, verdict, type, time in rows}
