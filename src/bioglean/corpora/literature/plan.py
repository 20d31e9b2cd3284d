"""Which jobs the configured sources need. The Snakefile asks, so this uses no network and no heavy import."""

from pathlib import Path

from bioglean.corpora.literature.settings import Files, Literature
from bioglean.files import visible_files

DEMO_TEXT = Path(__file__).parent.parent / "demo" / "literature.tsv"
_UNLIMITED_RECORDS = 40_000_000
_BYTES_PER_ID = 200


def local_files(literature: Literature, mirror: Path | None) -> dict[str, list[Path]]:
    """The files of each source that is read from disk."""
    places: dict[str, list[Path]] = {}
    for name, source in literature.sources.items():
        if isinstance(source, Files):
            places[name] = [path.expanduser() for path in source.paths]
        elif name == "demo":
            places[name] = [DEMO_TEXT]
        elif name == "sample" and mirror and (mirror / "pubmed_text").is_dir():
            places[name] = [mirror / "pubmed_text"]
    return {
        name: [file for path in paths for file in (visible_files(path) if path.is_dir() else [path])]
        for name, paths in places.items()
    }


def shard_names(literature: Literature, mirror: Path | None) -> dict[str, list[str]]:
    """The folder that each job of each source writes."""
    return {name: [name] for name in local_files(literature, mirror)}


def merge_megabytes(literature: Literature) -> int:
    """The merge holds a fixed amount of text, and every id."""
    limits = (source.limit or _UNLIMITED_RECORDS for name, source in literature.sources.items() if name != "demo")
    return 1000 + sum(limits) * _BYTES_PER_ID // 2**20
