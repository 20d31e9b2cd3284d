"""Documents made fit for the formats that give each a file, and whose names are single words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from unicodedata import normalize

from bioglean.document import Argument, Document
from bioglean.formats.annotations.standoff_print import with_term_ids
from bioglean.formats.losses import Losses, Output
from bioglean.formats.standoff import write_a2, write_standoff

_UNSAFE = re.compile(r'^\.|[/\\:*?"<>|\x00-\x1f\ud800-\udfff]')
_LONGEST = 200  # bytes; most file systems allow 255


def standoff_folder(documents: Iterable[Document], output: Output) -> None:
    write_standoff(as_files(documents, output.losses), output.path.resolve())


def a2_folder(documents: Iterable[Document], output: Output) -> None:
    write_a2(map(with_term_ids, as_files(documents, output.losses)), output.path.resolve())


def as_files(documents: Iterable[Document], losses: Losses) -> Iterator[Document]:
    """`10.1000/x` becomes `10.1000%2Fx`, and the second document with the id `7` becomes `7~2`."""
    uses: Counter[str] = Counter()
    for document in documents:
        name = stem = _UNSAFE.sub(_escape, document.id).encode()[:_LONGEST].decode(errors="ignore") or "_"
        losses.changed["document ids, to names that a file can have"] += stem != document.id
        while uses[_folded(name)]:
            uses[_folded(stem)] += 1
            name = f"{stem}~{uses[_folded(stem)]}"
        uses[_folded(name)] = 1
        losses.changed["repeated document ids, as 7 to 7~2"] += name != stem
        yield _with_words(replace(document, id=name), losses)


def _escape(match: re.Match[str]) -> str:
    return f"%{ord(match[0]):02X}"


def _folded(name: str) -> str:
    """What a file system that ignores case takes the name for."""
    return normalize("NFD", name).casefold()


def _with_words(document: Document, losses: Losses) -> Document:
    def word(name: str) -> str:
        joined = "_".join(name.split()) or "_"
        losses.changed["spaces in types, roles and database ids, to underscores"] += joined != name
        return joined

    events = (
        replace(
            event,
            type=word(event.type),
            arguments=tuple(Argument(word(argument.role), argument.ref) for argument in event.arguments),
            modifiers=tuple(map(word, event.modifiers)),
        )
        for event in document.events
    )
    return replace(
        document,
        entities=tuple(replace(e, type=word(e.type), refs=tuple(map(word, e.refs))) for e in document.entities),
        relations=tuple(replace(relation, type=word(relation.type)) for relation in document.relations),
        events=tuple(events),
    )
