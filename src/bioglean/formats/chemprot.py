"""ChemProt (BioCreative VI): a folder of unquoted tab-separated files for each split, and a table of predictions."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from bioglean.document import Document, Entity, Relation, Section
from bioglean.errors import InputError
from bioglean.files import atomic
from bioglean.formats.checks import check_mention, check_references, parse_span
from bioglean.formats.lines import SEPARATORS, at_line, read_lines, split_fields

#: The relation types that the shared task evaluates.
EVALUATED = ("CPR:3", "CPR:4", "CPR:5", "CPR:6", "CPR:9")
_ENTITY_TYPES = {"GENE-Y": "GENE", "GENE-N": "GENE"}
_HEADER = re.compile(r"\W*pmid\b", re.IGNORECASE)
_RELATION = re.compile(r"(cpr|arg[12]):", re.IGNORECASE)
log = logging.getLogger(__name__)


def read_chemprot(folder: Path | str) -> Iterator[Document]:
    """A split's abstracts, with their entities and the relations of the evaluated types."""
    folder = Path(folder)
    abstracts, mentions = find_table(folder, "abstracts"), find_table(folder, "entities")
    if not abstracts or not mentions:
        raise InputError(folder, "not a ChemProt folder: it needs an …abstracts.tsv and an …entities.tsv")
    documents = _read_abstracts(abstracts)
    entities = _read_entities(mentions, documents)
    relations: dict[str, dict[Relation, None]] = defaultdict(dict)
    if answers := find_answers(folder):
        others = 0
        for number, pmid, relation in _read_relations(answers):
            with at_line(answers, number):
                _check_pmid(pmid, documents)
                check_references(f"the relation in {pmid}", (relation.head, relation.tail), entities[pmid])
            if relation.type in EVALUATED:
                relations[pmid][relation] = None
            else:
                others += 1
        if others:
            log.warning("%s: left out %d relations of types that ChemProt does not evaluate", answers, others)
    for pmid, document in documents.items():
        yield replace(document, entities=tuple(entities[pmid].values()), relations=tuple(relations[pmid]))


def read_predictions(path: Path | str) -> Iterator[Document]:
    """The shared task's table of predictions, as documents that have relations but no text or entities."""
    relations = defaultdict(list)
    for _, pmid, relation in _read_relations(Path(path)):
        relations[pmid].append(relation)
    for pmid, found in relations.items():
        yield Document(pmid, "", relations=tuple(found))


def write_predictions(documents: Iterable[Document], path: Path | str) -> None:
    with atomic(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="\n") as stream:
        for document in documents:
            rows = (f"{document.id}\t{r.type}\tArg1:{r.head}\tArg2:{r.tail}\n" for r in document.relations)
            stream.writelines(dict.fromkeys(rows))


def find_table(folder: Path, kind: str) -> Path | None:
    """The folder's `…<kind>.tsv`, which the test set names `…<kind>_gs.tsv`."""
    name = re.compile(rf"(?!\.).*{kind}(_gs)?\.tsv", re.IGNORECASE)
    paths = sorted(path for path in folder.iterdir() if name.fullmatch(path.name))
    if len(paths) > 1:
        raise InputError(folder, f"both {paths[0].name} and {paths[1].name} are here; give each split its own folder")
    return paths[0] if paths else None


def find_answers(folder: Path) -> Path | None:
    return find_table(folder, "gold_standard") or find_table(folder, "relations")


def _read_abstracts(path: Path) -> dict[str, Document]:
    documents = {}
    for number, (pmid, title, abstract) in _rows(path, "PMID", "title", "abstract"):
        if pmid in documents:
            raise InputError(path, f"the PMID {pmid} is listed twice", number)
        text = f"{title} {abstract}"
        sections = (Section("title", 0, len(title)), Section("abstract", len(title) + 1, len(text)))
        documents[pmid] = Document(pmid, text, sections=sections)
    return documents


def _read_entities(path: Path, documents: Mapping[str, Document]) -> dict[str, dict[str, Entity]]:
    entities: dict[str, dict[str, Entity]] = defaultdict(dict)
    for number, (pmid, name, kind, *offsets, mention) in _rows(path, "PMID", "id", "type", "start", "end", "mention"):
        name, kind = name.strip().upper(), kind.strip().upper()
        with at_line(path, number):
            _check_pmid(pmid, documents)
            if name in entities[pmid]:
                raise ValueError(f"the id {name} is used twice in {pmid}")
            start, end = parse_span(*offsets)
            text = documents[pmid].text
            check_mention(f"{name} of {pmid}", mention, [(start, end)], text)
        entities[pmid][name] = Entity(name, _ENTITY_TYPES.get(kind, kind), start, end, text[start:end])
    return entities


def _read_relations(path: Path) -> Iterator[tuple[int, str, Relation]]:
    """Rows that start with a PMID and a type, and have an Arg1 and an Arg2 among their other fields."""
    lines = list(_body(path))
    first = next((at for at, (_, line) in enumerate(lines) if _RELATION.search(line)), 0)
    if first:
        log.warning("%s: skipped %d lines above the first relation", path, first)
    for number, line in lines[first:]:
        separator = next((character for character in SEPARATORS if character in line), " ")
        if not (fields := [field for field in split_fields(line, separator) if field]):
            continue
        ends = dict(field.upper().partition(":")[::2] for field in fields[2:])
        if not ends.get("ARG1") or not ends.get("ARG2") or _RELATION.match(fields[0]):
            raise InputError(path, "expected a PMID, a type, Arg1:<id> and Arg2:<id>, in this order", number)
        yield number, fields[0], Relation(fields[1].upper(), ends["ARG1"], ends["ARG2"])


def _rows(path: Path, *columns: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in _body(path):
        # The corpus is unquoted, and a title may start with a quotation mark. A PMID does only in a quoted file.
        pmid, *fields = split_fields(line, "\t") if line.startswith('"') else line.split("\t")
        if fields and not "".join(fields).strip():
            raise InputError(path, f"the row has nothing but {pmid!r}; if that is a heading, remove it", number)
        wanted = len(columns) - 1
        if len(fields) < wanted or any(field.strip() for field in fields[wanted:]):
            cause = f"expected {len(columns)} tab-separated fields ({', '.join(columns)}), but found {len(fields) + 1}"
            raise InputError(path, cause, number)
        yield number, [pmid.strip(), *fields[:wanted]]


def _body(path: Path) -> Iterator[tuple[int, str]]:
    """The corpus has no header rows, but a file that has been through a spreadsheet may."""
    return ((number, line) for number, line in read_lines(path) if not _HEADER.match(line))


def _check_pmid(pmid: str, documents: Mapping[str, Document]) -> None:
    if pmid not in documents:
        raise ValueError(f"there is no abstract with the PMID {pmid}")
