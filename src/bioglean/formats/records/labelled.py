"""A row that is one sentence, with two mentions and perhaps a label."""

from typing import Any

from bioglean.document import SENTENCE, Document, Entity, Relation, Section
from bioglean.formats.annotations.refs import split_refs
from bioglean.formats.checks import check_mention, parse_span
from bioglean.formats.records.fields import MENTIONS, Layout

#: FA is EU-ADR's false association. Its NA, a negative association, is a relation.
_NO_RELATION = {"", "0", "0.0", "false", "no", "none", "no_relation", "no relation", "fa"}


def labelled_document(row: dict[str, str], layout: Layout, others: dict[str, Any], stem: str, place: int) -> Document:
    named = next((part for part in ("id", "pmid", "pmcid", "doi") if part in row), "id")
    used = {layout.names[at] for part, at in layout.places.items() if part.startswith((*MENTIONS, "text", named))}
    name, text, label = row.get(named, "").strip().removesuffix(".0"), row["text"], row.get("label", "").strip()
    return Document(
        f"{name or stem}-{place}",
        text,
        tuple(_entity(number, side, row) for number, side in enumerate(MENTIONS, 1)),
        () if label.lower() in _NO_RELATION else (Relation(label, "T1", "T2"),),
        sections=(Section(SENTENCE, 0, len(text)),),
        metadata={key: value for key, value in others.items() if key not in used}
        | ({"document": name} if name else {}),
    )


def _entity(number: int, side: str, row: dict[str, str]) -> Entity:
    text, mention = row["text"], row.get(f"{side} text", "").strip()
    if f"{side} start" in row:
        first, last = (row.get(f"{side} {edge}", "").strip().removesuffix(".0") for edge in ("start", "end"))
        start, end = parse_span(first, last or first)
        end += 0 if last else len(mention)
    elif mention and text.count(mention) == 1:
        start, end = text.index(mention), text.index(mention) + len(mention)
    else:
        raise ValueError(f"{mention!r} is in the text {text.count(mention)} times: add the columns of its offsets")
    check_mention(f"entity {number}", mention or text[start:end], [(start, end)], text)
    kind = row.get(f"{side} type", "").strip() or f"ENTITY{number}"
    return Entity(f"T{number}", kind, start, end, text[start:end], split_refs(row.get(f"{side} refs", "")))
