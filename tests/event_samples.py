"""Small event documents, written as markup."""

import re

from bioglean.document import Argument, Document, Entity, Event, Trigger


def event_document(markup, *events, id="d"):
    """`[A:IL-2]` is the protein A, `{S:promoter}` the term S, and `<x:binds>` the trigger x.

    An event is `E1 Binding x Theme:A Site:S`, with any modifiers among the arguments: `Negation`.
    """
    text, entities, triggers = "", [], {}
    for plain, bracket, name, words in re.findall(r"([^\[{<]*)(?:([\[{<])(\w+):([^\]}>]+).)?", markup):
        start = len(text) + len(plain)
        text += plain + words
        if bracket == "<":
            triggers[name] = Trigger(start, len(text), words)
        elif bracket:
            given = bracket == "["
            entities.append(Entity(name, "Protein" if given else "Entity", start, len(text), words, given=given))
    built = [
        Event(
            name,
            kind,
            triggers[trigger],
            tuple(Argument(*part.split(":")) for part in parts if ":" in part),
            tuple(part for part in parts if ":" not in part),
        )
        for name, kind, trigger, *parts in map(str.split, events)
    ]
    return Document(id, text, tuple(entities), events=tuple(built))


def spelled(document):
    """Each event in words, such as `Regulation/blocks(Theme=Binding/binds(Theme=IL-2))`, sorted."""
    names = {entity.id: entity.text for entity in document.entities}
    events = {event.id: event for event in document.events}

    def spell(ref):
        if ref in names:
            return names[ref]
        arguments = ", ".join(sorted(f"{a.role}={spell(a.ref)}" for a in events[ref].arguments))
        return " ".join([*events[ref].modifiers, f"{events[ref].type}/{events[ref].trigger.text}({arguments})"])

    return sorted(map(spell, events))


TRAINING = [
    event_document(
        "[T1:TNF-α] <x:blocks> the <y:expression> of [T2:IL-2].",
        "E1 Expression y Theme:T2",
        "E2 Regulation x Theme:E1 Cause:T1",
        id="nested",
    ),
    event_document(
        "[T1:Sp1] <x:binds to> the [T2:CD4] {T3:promoter}. It was cold.",
        "E1 Binding x Theme:T1 Theme2:T2 Site2:T3",
        id="binding",
    ),
    event_document(
        "We saw <x:overexpression> of [T1:p53].",
        "E1 Expression x Theme:T1",
        "E2 Regulation x Theme:E1",
        id="two-types",
    ),
    event_document(
        "[T1:Ras] <x:controls> [T2:Raf], and [T3:Fos] <y:dimerises>.",
        "E1 Regulation x Theme:T2 Cause:T1",
        "E2 Binding y Theme:T3",
        id="flat",
    ),
    event_document("Cells held [T1:actin].", id="none"),
]
