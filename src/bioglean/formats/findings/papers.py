"""Which documents are copies of one paper, and which papers are retracted. Both are known only once all have come."""

import sqlite3
from itertools import count

from bioglean.document import Document
from bioglean.formats.citation import citation


class Papers:
    """The ids are kept on disk, and only what concerns copies and retractions in memory."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._numbers = database, count()
        self._retracted: set[int] = set()
        self._earlier: dict[int, int] = {}
        database.execute("CREATE TABLE ids (id, document)")

    def add(self, document: Document) -> int:
        """Give it a number. A notice of retraction also stands for a retracted copy of each paper that it names."""
        targets = document.metadata.get("retracts")
        for target in targets if isinstance(targets, list) else ():
            self._add(_spelt(pmid=str(target)) or _shown(str(target)), True)
        stated = {key: str(document.metadata.get(key) or "") for key in ("pmid", "pmcid", "doi")}
        return self._add(_spelt(**stated) | _shown(document.id), document.retracted)

    def settle(self) -> None:
        """Join the documents that share an id, and so those that share one with a third."""
        shared = "SELECT group_concat(document) FROM ids GROUP BY id HAVING count(*) > 1"
        for (numbers,) in self._database.execute(shared):
            first, *others = sorted({self._first(int(number)) for number in numbers.split(",")})
            self._earlier |= dict.fromkeys(others, first)
        self._retracted = set(map(self._first, self._retracted))

    def paper(self, number: int) -> int | None:
        """One number for all copies of a paper, or None if any of them is retracted."""
        return None if (first := self._first(number)) in self._retracted else first

    def _add(self, ids: set[str], retracted: bool) -> int:
        number = next(self._numbers)
        self._database.executemany("INSERT INTO ids VALUES (?, ?)", [(ascii(name), number) for name in ids])
        if retracted:
            self._retracted.add(number)
        return number

    def _first(self, number: int) -> int:
        while (earlier := self._earlier.get(number)) is not None:
            self._earlier[number] = self._earlier.get(earlier, earlier)  # which halves the way for the next time
            number = self._earlier[number]
        return number


def _spelt(pmid: str = "", pmcid: str = "", doi: str = "") -> set[str]:
    return {name.lower() for name in citation(pmid, pmcid, doi).values()}


def _shown(name: str) -> set[str]:
    """A document's own id counts only if it cannot be made up, as a bare number or a file's name may."""
    return _spelt(pmcid=name) if name.startswith("PMC") and name[3:].isdecimal() else _spelt(doi=name)
