"""Which jobs the configured sources need. The Snakefile asks, so this uses no network and no heavy import."""

from pathlib import Path

from bioglean.corpora.literature.settings import Files, Literature, Sharded
from bioglean.files import visible_files
from bioglean.paths import in_home

DEMO_TEXT = Path(__file__).parent.parent / "demo" / "literature.tsv"
#: Generous counts of the records in a source with no limit.
_RECORDS = {"files": 10**7, "demo": 0, "sample": 4 * 10**7, "pubmed": 4 * 10**7, "pmc": 10**7, "chemrxiv": 10**5}
_BYTES_PER_ID = 200
#: The mirror's folders that stand in for `sample`. Its limit takes them in this order.
_SAMPLES = ("pubmed_text", "pubmed_extra")


def local_files(literature: Literature, mirror: Path | None) -> dict[str, list[Path]]:
    """The files of each source that is read from disk."""
    places: dict[str, list[Path]] = {}
    for name, source in literature.sources.items():
        if isinstance(source, Files):
            places[name] = [in_home(path) for path in source.paths]
        elif name == "demo":
            places[name] = [DEMO_TEXT]
        elif name == "sample" and mirror and (mirror / _SAMPLES[0]).is_dir():
            places[name] = [path for each in _SAMPLES if (path := mirror.resolve() / each).is_dir()]
    return {
        name: [file for path in paths for file in (visible_files(path) if path.is_dir() else [path])]
        for name, paths in places.items()
    }


def shard_names(literature: Literature, mirror: Path | None) -> dict[str, list[str]]:
    """The folder that each job of each source writes."""
    local = local_files(literature, mirror)
    return {
        name: [f"{name}-{index}" for index in range(source.shards)]
        if isinstance(source, Sharded) and name not in local
        else [name]
        for name, source in literature.sources.items()
    }


def merge_megabytes(literature: Literature) -> int:
    """The merge holds a fixed amount of text, and every id."""
    limits = (source.limit or _RECORDS[name] for name, source in literature.sources.items())
    return 1000 + sum(limits) * _BYTES_PER_ID // 2**20
