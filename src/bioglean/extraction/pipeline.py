"""Components applied to a stream of documents, a chunk at a time. It knows no file format and no command line."""

import inspect
import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from graphlib import TopologicalSorter
from typing import TYPE_CHECKING, Any, NamedTuple

from bioglean.document import Document
from bioglean.errors import BiogleanError, InputError, LimitError
from bioglean.extraction import chunks
from bioglean.extraction.choices import Tag
from bioglean.extraction.entity_types import TypeMap
from bioglean.extraction.steps import Linking, Step, Tagging
from bioglean.extraction.worker import Worker
from bioglean.extraction.workers import Workers
from bioglean.formats.checks import check_document
from bioglean.formats.lines import stop
from bioglean.models.component import Component
from bioglean.text.sentences import analysed

if TYPE_CHECKING:
    from bioglean.extraction.origin import Origin

Inputs = Iterable[Document | str] | Document | str
log = logging.getLogger(__name__)


class NothingToSearchError(BiogleanError):
    """The whole input lacks the entities that the models need."""


@dataclass(frozen=True)
class Model:
    """What `bioglean.load` gives: a component, and those that came with it to prepare its documents."""

    name: str
    component: Component
    helpers: tuple["Model", ...] = ()
    #: Whether it is a part of the ready model that serves another.
    borrowed: bool = False
    #: With none, it runs in this process alone.
    origin: "Origin | None" = field(default=None, compare=False, repr=False)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "component"), name)

    def extract(self, documents: Inputs, steps: int | None = None, *, threads: int | None = None) -> list[Document]:
        """The documents with the findings, as `bioglean extract` gives them. `steps` is for `diffusion`."""
        if steps is not None and "steps" not in inspect.signature(self.component.extract).parameters:
            raise BiogleanError(f"{self.name} has no steps, as only the event paper's models do: leave out `steps`")
        found: list[Document] = []
        options: dict[str, Any] = {} if steps is None else {"steps": steps}
        try:
            found += Pipeline({self.name: self}, threads=threads, **options).extract(documents)
        except NothingToSearchError as error:  # the caller may well have more documents
            log.warning("%s", error)
        return found


class _Done(NamedTuple):
    """What became of a chunk."""

    documents: list[Document]
    #: The id of each document that a component refused, and why.
    refused: list[tuple[str, str]]
    #: For each step, the entity types that it has met.
    met: list[list[str]]


class Pipeline:
    def __init__(
        self,
        models: Mapping[str, Component],
        types: Mapping[str, str] | None = None,
        skip: Callable[[InputError], None] = stop,
        tag: Tag = Tag.auto,
        threads: int | None = None,
        **options: Any,
    ) -> None:
        """`models` are by the names that their findings are to carry. `types` maps the user's types to the models'.

        `threads` is how many cores it uses, or else all that it may. The findings are the same.
        """
        ordered, types = _in_order(models), dict(types or {})
        origins = {name: each.origin for name, each in models.items() if isinstance(each, Model) and each.origin}
        self._remake = partial(_remade, origins, types, tag, options) if len(origins) == len(models) else None
        self._threads = threads
        linkers = [Linking(each.name, each.component, types) for each in ordered if "ids" in each.gives]
        finders = [each for each in ordered if not {"entities", "ids"} & set(each.gives)]
        self._steps = [*linkers, *(Step(each.name, each.component, types, **options) for each in finders)]
        self._links = bool(linkers)
        #: The steps that the run is for.
        self._main = self._steps[len(linkers) :] or self._steps
        taggers = [each for each in ordered if "entities" in each.gives]
        if taggers[1:] or linkers[1:]:
            raise BiogleanError("give one tagger and one linker at most")
        self._tagging, self._skip = _tagging(taggers, self._steps, Tag(tag), types), skip
        self._counts: Counter[str] = Counter()
        #: What the run finds: relations, of mentions or of concepts, or events, or else only entities.
        self.finds = list(dict.fromkeys(layer for each in finders for layer in each.gives)) or ["entities"]
        for ours in types.values() if self._steps else ():
            if not any(step.types.match(ours) for step in self._steps):
                raise BiogleanError(f"no model has the entity type {ours}: {_known(self._steps)}")

    def extract(self, documents: Inputs) -> Iterator[Document]:
        """Each document with its given entities, as the user typed them, and the findings of all the models."""
        return (document.changed(analysis=None) for document in self.to_write(documents))

    def to_write(self, documents: Inputs, early: list[Worker] | None = None) -> Iterator[Document]:
        """The same, each still with its `analysis`, which spares a writer that work. So its text must not change."""
        waiting = chunks.chunked(self._checked(documents), chunks.SHARED if self._remake else chunks.BATCHED)
        for done in Workers(self._done, self._remake, self._threads).map(waiting, early):
            for step, met in zip(self._steps, done.met, strict=True):
                step.types.update({theirs: step.types[theirs] for theirs in met})
            for name, cause in done.refused:
                self._skip(InputError(f"document {name}", cause))
            for document in done.documents:
                self._counts["linked"] += any(entity.refs for entity in document.entities)
                yield document
        self._review()

    def _checked(self, inputs: Inputs) -> Iterator[Document]:
        """A string is a document with no entities, named by its place among the inputs, from 1."""
        for at, item in enumerate([inputs] if isinstance(inputs, Document | str) else inputs, 1):
            document = Document(str(at), item) if isinstance(item, str) else item.unannotated()
            try:
                check_document(document)
            except ValueError as error:
                self._skip(InputError(f"document {document.id}", str(error)))
                continue
            tagged = bool(self._tagging and self._tagging.wanted(document))
            if document.retracted:
                self._counts.update(retracted=1)
            elif document.text.strip():
                self._counts.update(texts=1, tagged=tagged, bare=not (tagged or document.entities))
            yield document

    def _done(self, chunk: list[Document]) -> _Done:
        """This may run in a worker process, so all that it learns is in its answer."""
        refused: list[tuple[str, str]] = []
        found = self._chunk(list(map(analysed, chunk)), refused)
        for document in found:
            document.analysis.forget_tokens()
        return _Done(found, refused, [list(step.types) for step in self._steps])

    def _chunk(self, chunk: list[Document], refused: list[tuple[str, str]]) -> list[Document]:
        """A document that a component refuses costs only itself."""
        try:
            done = chunk
            for step in filter(None, [self._tagging, *self._steps]):
                done = step(done)
        except LimitError as error:
            if len(chunk) > 1:
                return [done for document in chunk for done in self._chunk([document], refused)]
            refused.append((chunk[0].id, str(error)))
            return []
        return done

    def _review(self) -> None:
        """Where nothing could have been found, say so: an empty result would pass for "none there"."""
        texts, tagged, bare, retracted = (self._counts[key] for key in ("texts", "tagged", "bare", "retracted"))
        if texts and bare == texts:
            marked = "PubTator, BioC, JSON Lines, or a brat, standoff or ChemProt folder, or a tagger with --model"
            raise NothingToSearchError(f"the input has no entities, and the models need them marked: give {marked}")
        relating = [step for step in self._main if "ids" in step.component.needs]
        if texts and relating and not self._counts["linked"] and not self._links:
            cause = f"{relating[0].name} relates concepts by their ids, and no mention has one: give ids, or --link"
            if relating == self._main:
                raise NothingToSearchError(cause)
            log.info("%s", cause)
        if retracted:
            log.warning("retracted papers and retraction notices, which give no findings: %d", retracted)
        if tagged:
            log.info("the tagger looked for entities in %d of %d documents", tagged, texts)
        if bare:
            log.warning("%d of %d documents have no entities, so nothing was looked for in them", bare, texts)
        served = {step.name for step in self._main if any(step.types.values())}  # a bundle's parts share its name
        if idle := [step for step in self._main if step.types and step.name not in served]:
            theirs = sorted(idle[0].types)
            cause = f"none of the input's entity types ({', '.join(theirs[:20])}) is known: {_known(idle)}"
            cause += f". To map one: --type '{theirs[0]}={idle[0].types.known[0]}'"
            if idle == self._main and not tagged:
                raise NothingToSearchError(cause)
            log.log(logging.INFO if tagged else logging.WARNING, "%s", cause)
        found = self._tagging.types.known if self._tagging else []
        met = {theirs for step in self._steps for theirs in step.types} - set(found)
        if unknown := sorted(theirs for theirs in met if not any(step.types.get(theirs) for step in self._steps)):
            log.info("no model has a use for entities of the types %s", ", ".join(unknown[:20]))
        for name in dict.fromkeys(step.name for step in self._main):
            if renamed := {each for step in self._main if step.name == name for each in step.renamed()}:
                log.info("%s read %s", name, ", ".join(sorted(renamed)))
        for step in (step for step in self._main if step not in idle and step.types):
            absent = " or ".join(ours for ours in step.types.known if ours not in step.types.values())
            if absent and "relations" in step.component.gives and not tagged:
                log.warning("%s relates entities of the type %s, and the input has none", step.name, absent)


def _remade(
    origins: Mapping[str, "Origin"], types: Mapping[str, str], tag: Tag, options: Mapping[str, Any]
) -> Callable[[list[Document]], _Done]:
    return Pipeline({name: origin.load() for name, origin in origins.items()}, types, tag=tag, **options)._done


def _in_order(models: Mapping[str, Component]) -> list[Model]:
    """Each component after those that give what it needs. A model's helper serves where none gives the same."""
    named = [replace(m, name=name) if isinstance(m, Model) else Model(name, m) for name, m in models.items()]
    for helper in sorted((helper for model in named for helper in model.helpers), key=lambda each: each.borrowed):
        if not any(set(helper.gives) & set(other.gives) for other in named):
            named.append(helper)
    givers = {
        at: [other for other, giver in enumerate(named) if set(giver.gives) & set(model.needs)]
        for at, model in enumerate(named)
    }
    return [named[at] for at in TopologicalSorter(givers).static_order()]


def _tagging(taggers: list[Model], takers: Collection[Step], when: Tag, types: Mapping[str, str]) -> Tagging | None:
    """A borrowed tagger finds only the types that another model takes."""
    if not taggers:
        if when == Tag.missing:
            raise BiogleanError("the ready tagger does not know these models' entity types: give a tagger with --model")
        return None
    (tagger,), maps = taggers, [TypeMap(taker.types.known, types) for taker in takers]
    if not (useful := [kind for kind in tagger.entity_types if not maps or any(each[kind] for each in maps)]):
        raise BiogleanError(f"the tagger finds {', '.join(tagger.entity_types)}, and no model takes those")
    return Tagging(tagger.name, tagger.component, types, useful if tagger.borrowed else tagger.entity_types, when)


def _known(steps: Iterable[Step]) -> str:
    known: dict[str, set[str]] = {}
    for step in steps:
        known.setdefault(step.name, set()).update(step.types.known)
    return "; ".join(f"{name} knows {', '.join(sorted(types))}" for name, types in known.items())
