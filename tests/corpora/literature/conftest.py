from collections import Counter
from types import SimpleNamespace

import pytest
import urllib3.util.retry
from literature_server import serve_literature

from bioglean.corpora.literature.records import find_parts, read_notes, read_part


@pytest.fixture
def waits(monkeypatch):
    """The pauses between retries, which are noted instead of made."""
    noted = []
    monkeypatch.setattr(urllib3.util.retry, "time", SimpleNamespace(sleep=noted.append))
    return noted


@pytest.fixture
def server(waits):
    with serve_literature() as running:
        yield running


@pytest.fixture
def contents():
    """Reads a download's folder: its records by id, what it dropped, and what it withdraws."""

    def read(folder):
        parts = find_parts(folder)
        records = [record for part in parts for record in read_part(part)]
        notes = [read_notes(part) for part in parts]
        assert len({record.id for record in records}) == len(records)
        return SimpleNamespace(
            records={record.id: record for record in records},
            dropped=sum((Counter(each.dropped) for each in notes), Counter()),
            withdrawn={name: cause for each in notes for name, cause in each.withdrawn.items()},
        )

    return read
