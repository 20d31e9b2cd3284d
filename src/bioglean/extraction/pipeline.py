"""Models applied to a stream of documents, a chunk at a time. It knows no file format and no command line."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bioglean.document import Argument, Document, Entity, Relation, unused_ids
from bioglean.errors import BiogleanError, InputError
from bioglean.extraction.choices import Tag
from bioglean.extraction.entity_types import TypeMap
from bioglean.extraction.loading import LazyTagger, Model, WithTagger
from bioglean.extraction.tagging import Tagging
from bioglean.formats.lines import stop
from bioglean.models.intake import in_chunks

#: Chunks start small, for a quick first result. Long documents end one early, so that memory stays level.
FIRST_CHUNK, CHUNK, CHUNK_CHARACTERS = 8, 128, 400_000
log = logging.getLogger(__name__)


class NothingToSearchError(BiogleanError):
    """The whole input lacks the entities that the models need."""


class Pipeline:
    def __init__(
        self,
        models: Mapping[str, Model],
        types: Mapping[str, str] | None = None,
        skip: Callable[[InputError], None] = stop,
        tag: Tag = Tag.auto,
    ) -> None:
        """`models` are by the names that their findings are to carry. `types` maps the user's types to the models'."""
        self._models = {name: model for name, model in models.items() if model.task != "entities"}
        self._types = {name: TypeMap(model.entity_types, types or {}) for name, model in self._models.items()}
        self._skip, self._tagging = skip, _tagging(models, Tag(tag), types or {})
        self._texts = self._bare = self._tagged = self._retracted = 0
        for ours in (types or {}).values() if self._models else ():
            if not any(each.match(ours) for each in self._types.values()):
                raise BiogleanError(f"no model has the entity type {ours}: {self._known(self._models)}")

    def extract(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Each document with its given entities, as the user typed them, and the findings of all the models."""
        for chunk in _chunks(documents):
            self._retracted += sum(document.retracted for document in chunk)
            texts = [bool(document.text.strip()) and not document.retracted for document in chunk]
            self._texts += sum(texts)
            tagged = [bool(self._tagging and self._tagging.wanted(document)) for document in chunk]
            if self._tagging and any(tagged) and isinstance(self._tagging.tagger, LazyTagger):
                self._tagging.tagger.prepare()
            self._tagged += sum(tagged)
            self._bare += sum(text and not (d.entities or t) for d, text, t in zip(chunk, texts, tagged, strict=True))
            yield from self._chunk(chunk)
        self._review()

    def _chunk(self, chunk: list[Document]) -> list[Document]:
        try:
            marked = self._tagging(chunk) if self._tagging else chunk
            with in_chunks():
                answers = {name: self._answers(name, marked) for name in self._models}
        except BiogleanError as error:
            if len(chunk) > 1:
                return [done for document in chunk for done in self._chunk([document])]
            self._skip(InputError(f"document {chunk[0].id}", str(error).removeprefix(f"document {chunk[0].id}: ")))
            return []
        for name, found in answers.items():
            marked = [_merged(each, found[at], name) if at in found else each for at, each in enumerate(marked)]
        return marked

    def _answers(self, name: str, chunk: Sequence[Document]) -> dict[int, Document]:
        """A model sees only the entities whose types it knows, under its own names for them."""
        types, views = self._types[name], {}
        for at, document in enumerate(chunk):
            known = [
                e if ours == e.type else replace(e, type=ours) for e in document.entities if (ours := types[e.type])
            ]
            if known and not document.retracted:
                views[at] = replace(document, entities=tuple(known))
        return dict(zip(views, self._models[name].extract(list(views.values())), strict=True)) if views else {}

    def _review(self) -> None:
        """Where nothing could have been found, say so: an empty result would pass for "none there"."""
        if self._texts and self._bare == self._texts:
            marked = "PubTator, BioC, JSON Lines, or a brat, standoff or ChemProt folder, or a tagger with --model"
            raise NothingToSearchError(f"the input has no entities, and the models need them marked: give {marked}")
        if self._retracted:
            log.warning("retracted papers and retraction notices, which give no findings: %d", self._retracted)
        if self._tagged:
            log.info("the tagger looked for entities in %d of %d documents", self._tagged, self._texts)
        if self._bare:
            log.warning(
                "%d of %d documents have no entities, so nothing was looked for in them", self._bare, self._texts
            )
        hint = ". To have the tagger find them: --tag missing" if self._tagging and not self._tagged else ""
        idle = [name for name, types in self._types.items() if types and not any(types.values())]
        if idle:
            theirs = ", ".join(sorted(self._types[idle[0]])[:20])
            cause = f"none of the input's entity types ({theirs}) is known: {self._known(idle)}"
            cause += f". To map one: --type '{min(self._types[idle[0]])}={self._types[idle[0]].known[0]}'" + hint
            if len(idle) == len(self._models) and not self._tagged:
                raise NothingToSearchError(cause)
            log.warning("%s", cause)
        for name, types in self._types.items():
            if not any(types.values()):
                continue
            if renamed := [f"{theirs} as {ours}" for theirs, ours in types.items() if ours not in (None, theirs)]:
                log.info("%s read %s", name, ", ".join(sorted(renamed)))
            if unknown := sorted(theirs for theirs, ours in types.items() if ours is None):
                log.info("%s has no use for entities of the types %s", name, ", ".join(unknown[:20]))
            absent = [ours for ours in types.known if ours not in types.values()]
            if absent and self._models[name].task == "relations":
                lacking = " or ".join(absent)
                log.warning("%s relates entities of the type %s, and the input has none%s", name, lacking, hint)

    def _known(self, names: Iterable[str]) -> str:
        return "; ".join(f"{name} knows {', '.join(self._types[name].known)}" for name in names)


def _tagging(models: Mapping[str, Model], when: Tag, types: Mapping[str, str]) -> Tagging | None:
    """With the tagger that is among the models, or else the first that came with one of them."""
    named = [model for model in models.values() if model.task == "entities"]
    if named[1:]:
        raise BiogleanError("give one tagger at most")
    taggers = [*named, *(model.tagger for model in models.values() if isinstance(model, WithTagger))]
    if when == Tag.missing and not taggers:
        raise BiogleanError("the ready tagger does not know these models' entity types: give a tagger with --model")
    if not taggers:
        return None
    takers = [TypeMap(model.entity_types, types) for model in models.values() if model.task != "entities"]
    useful = [name for name in taggers[0].entity_types if not takers or any(taker[name] for taker in takers)]
    if not useful:
        raise BiogleanError(f"the tagger finds {', '.join(taggers[0].entity_types)}, and no model takes those")
    return Tagging(taggers[0], useful, when, types)


def _chunks(documents: Iterable[Document]) -> Iterator[list[Document]]:
    chunk: list[Document] = []
    size, characters = FIRST_CHUNK, 0
    for document in documents:
        chunk.append(document.unannotated())
        characters += len(document.text)
        if len(chunk) == size or characters >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size, characters = [], min(4 * size, CHUNK), 0
    if chunk:
        yield chunk


def _merged(document: Document, answer: Document, model: str) -> Document:
    """Add a model's findings. Its events and sites get new ids where the document has theirs in use."""
    sites = [entity for entity in answer.entities if not entity.given]
    names = _new_ids(document, sites, answer) if sites or answer.events else {}
    relations = [
        Relation(r.type, names.get(r.head, r.head), names.get(r.tail, r.tail), r.score, model) for r in answer.relations
    ]
    events = [
        replace(
            event,
            id=names[event.id],
            trigger=replace(event.trigger, id=None),
            arguments=tuple(Argument(a.role, names.get(a.ref, a.ref)) for a in event.arguments),
            model=model,
        )
        for event in answer.events
    ]
    return replace(
        document,
        entities=(*document.entities, *(replace(site, id=names[site.id]) for site in sites)),
        relations=(*document.relations, *relations),
        events=(*document.events, *events),
    )


def _new_ids(document: Document, sites: Sequence[Entity], answer: Document) -> dict[str, str]:
    taken = {entity.id for entity in document.entities} | {event.id for event in document.events}
    names: dict[str, str] = {}
    for prefix, olds in {"T": [site.id for site in sites], "E": [event.id for event in answer.events]}.items():
        free = unused_ids(prefix, taken)
        names |= dict(zip(olds, free, strict=False))
    return names
