"""Findings as JSON inside the page. Its script draws them, and only ever as text."""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.resources import files
from string import Template
from typing import Any

from bioglean.document import Document, Entity, Event, Span
from bioglean.formats.findings.statements import (
    DEPTH,
    Finding,
    below,
    event_verb,
    findings,
    parts_of,
    span_of,
    spelling,
    versions_of,
    year_of,
)
from bioglean.formats.losses import Output


def page_chunks(documents: Iterable[Document], output: Output) -> Iterator[str]:
    page, style, script = (
        files(__package__).joinpath(f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    policy = f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    before, after = (Template(half) for half in page.split("$documents"))
    yield before.substitute(style=style, policy=policy)
    for document in output.losses.without(documents, "relations between concepts"):
        shown = _document(document, output.mentions)
        # With no "<" left in it, no text can end the element that holds it.
        yield json.dumps(shown, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c") + "\n"
    yield after.substitute(script=script)


def _digest(content: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()


def _document(document: Document, mentions: bool) -> dict[str, Any]:
    by_sentence: dict[tuple[Span, ...], list[Finding]] = defaultdict(list)
    for found in findings(document, mentions):
        by_sentence[found.excerpts].append(found)
    parts = parts_of(document)
    sentences = []
    for excerpts, own in sorted(by_sentence.items()):
        used = {party.entity.id: parts[party.entity.id] for found in own for party in (*found.heads, *found.tails)}
        used |= {part.id: part for found in own if found.event for part in below(found.event, parts)}
        shown = {"excerpts": [(start, document.text[start:end]) for start, end in excerpts], "part": own[0].part}
        sentences.append(shown | {"parts": list(map(_part, used.values())), "findings": list(map(_finding, own))})
    about = {"year": year_of(document), "vocabularies": versions_of(document), "depth": DEPTH, "sentences": sentences}
    return {"id": document.id} | (about if sentences else {})


def _part(part: Entity | Event) -> dict[str, Any]:
    common = {"id": part.id, "type": part.type}
    if isinstance(part, Entity):
        linked = {"refs": part.refs, "name": part.name}
        return common | {"text": spelling(part.text), "spans": part.fragments or [span_of(part)]} | linked
    words = {"text": part.trigger.text, "spans": [span_of(part)], "label": event_verb(part)}
    return common | words | {"modifiers": part.modifiers, "arguments": [(a.role, a.ref) for a in part.arguments]}


def _finding(found: Finding) -> dict[str, Any]:
    ends = [found.event.id] if found.event else [party.entity.id for party in (*found.heads, *found.tails)]
    return {"type": found.type, "label": found.label, "score": found.score, "model": found.model, "parts": ends}
