"""The index: a folder of arrays for each type of entity. It is memory-mapped, and so opens at once."""

import hashlib
import logging
import shutil
from array import array
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from bioglean.corpora.vocabularies.files import FILES, PINNED
from bioglean.corpora.vocabularies.lookup import LONGEST, Arrays, Groups, Keys, Nearest, grouped, numbered, trie_of
from bioglean.corpora.vocabularies.spelling import keys
from bioglean.corpora.vocabularies.tables import Concept, Kind, Tables
from bioglean.errors import InputError
from bioglean.files import read_json, write_json
from bioglean.formats.source import opened

#: Goes up with each change to what is built, so that an older index is not taken for this one.
LAYOUT = 1
TYPES = ("GENE", "CHEMICAL", "DISEASE", "SPECIES")
MANIFEST, _TABLES = "index.json", "tables"
log = logging.getLogger(__name__)


class Vocabulary:
    """The concepts of one type, by their numbers. A look-up gives `8 * concept + kind` for each name that it finds."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._arrays, self._ids, self._names = arrays, trie_of("ids", arrays), trie_of("names", arrays)
        self.tight, self.loose, self.nearest = Keys("tight", arrays), Keys("loose", arrays), Nearest(arrays)
        self._name, self.taxon, self.group, self.major = (
            arrays[each].data for each in ("name", "taxon", "group", "major")
        )
        #: For a group: its genes, one for each species; a family's groups; and the numbers of its loose keys.
        self.namesakes, self.members, self.keys = (Groups(each, arrays) for each in ("namesakes", "members", "keys"))
        self.id, self.name = lru_cache(1 << 12)(self._ids.restore_key), lru_cache(1 << 12)(self._preferred)

    def number(self, id: str) -> int | None:
        return self._ids.get(id)

    def _preferred(self, concept: int) -> str:
        return self._names.restore_key(self._name[concept])

    def families(self) -> list[int]:
        return [concept for _, concept in self._ids.iteritems("FPLX:")]

    def spellings(self, group: int, most: int | None = None) -> list[str]:
        return list(map(self.loose.trie.restore_key, self.keys[group][:most]))


class Index:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            manifest = read_json(folder / MANIFEST)
            if manifest["layout"] != LAYOUT:
                raise ValueError("another version of bioglean built it")
            self.versions: dict[str, str] = manifest["versions"]
            self._types = {type: Vocabulary(_mapped(folder / type, manifest["arrays"])) for type in TYPES}
        except (OSError, ValueError, EOFError, KeyError, RuntimeError) as error:
            cause = f"cannot open this index of the vocabularies ({error}); delete the folder, and it is built again"
            raise InputError(folder, cause) from None

    def __getitem__(self, type: str) -> Vocabulary:
        return self._types[type]


def _mapped(folder: Path, names: list[str]) -> Arrays:
    return {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in names}


def build_index(paths: Mapping[str, Path], folder: Path) -> None:
    """Fill `folder` from the files, which are given by their keys in `FILES`."""
    tables = Tables(paths)
    for type in TYPES:
        log.info("vocabularies: indexing the names of each %s", type.lower())
        (folder / type).mkdir()
        arrays = _arrays(tables.concepts(type), type)
        for name in (names := sorted(arrays)):
            np.save(folder / type / f"{name}.npy", arrays.pop(name))
    (folder / _TABLES).mkdir()
    for key, path in paths.items():
        shutil.copyfile(path, folder / _TABLES / key)
    write_json(folder / MANIFEST, {"layout": LAYOUT, "versions": _versions(paths, tables.changed), "arrays": names})


def tables_of(folder: Path) -> Tables:
    """The files from which an index was built."""
    return Tables({key: table_in(folder, key) for key in FILES})


def table_in(folder: Path, key: str) -> Path:
    """As it came, and so perhaps gzipped."""
    return folder / _TABLES / key


def unpacked_sha256(path: Path) -> str:
    with opened(path) as source:
        return hashlib.file_digest(source.stream, "sha256").hexdigest()


def _versions(paths: Mapping[str, Path], changed: str) -> dict[str, str]:
    """A pinned release by its name. Any other by a hash of its files, and NCBI Gene also by its latest change."""
    versions = {}
    for vocabulary in dict.fromkeys(file.vocabulary for file in FILES.values()):
        own = {key: file.sha256 for key, file in FILES.items() if file.vocabulary == vocabulary}
        found = {key: unpacked_sha256(paths[key]) for key in own}
        digest = hashlib.sha256("".join(found.values()).encode()).hexdigest()[:8]
        date = f"{changed[:4]}-{changed[4:6]}-{changed[6:]}" if changed and vocabulary not in PINNED else "unknown"
        versions[vocabulary] = PINNED[vocabulary] if found == own else f"{date}+{digest}"
    return versions


def _arrays(concepts: Iterable[Concept], type: str) -> Arrays:
    ids, names, groups, members, tights, looses = [], [], [], [], [], []
    taxa, majors, owners, kinds = array("I"), array("B"), array("I"), array("B")
    for at, concept in enumerate(concepts):
        ids.append(concept.id)
        names.append(concept.name)
        groups.append(concept.group or concept.id)
        members += [(at, member) for member in concept.members]
        taxa.append(concept.taxon)
        majors.append(concept.major)
        for name, kind in dict.fromkeys([(concept.name, Kind.preferred), *concept.others]):
            tight, loose = keys(name, type)
            if tight:
                tights.append(tight)
                looses.append(loose)
                owners.append(at)
                kinds.append(kind)
    arrays, numbers = numbered("ids", ids)
    trie, count = trie_of("ids", arrays), len(set(ids))
    order = np.unique(numbers, return_index=True)[1]  # the first row of each concept
    group = np.fromiter(map(trie.key_id, groups), np.uint32, len(groups))
    more, named = numbered("names", names)
    arrays |= more | {"name": named[order], "group": group[order]}
    arrays |= {"taxon": np.asarray(taxa)[order], "major": np.asarray(majors)[order]}
    arrays |= grouped("namesakes", group, numbers, count)
    families, genes = np.array([(at, trie.key_id(id)) for at, id in members], np.uint32).reshape(-1, 2).T
    arrays |= grouped("members", numbers[families], genes, count)
    values = numbers[np.asarray(owners)] * 8 + np.asarray(kinds)
    arrays |= Keys.build("tight", tights, values)[0]
    del tights
    more, loose_numbers = Keys.build("loose", looses, values)
    arrays |= more | grouped("keys", group[np.asarray(owners)], loose_numbers, count)
    firsts = np.unique(loose_numbers, return_index=True)[1]
    return arrays | Nearest.build([looses[at] if len(looses[at]) <= LONGEST else "" for at in firsts])
