"""Every address that bioglean downloads from. For the corpora, checksums.tsv says what must arrive."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Files:
    """Files that lie below one address, each with its SHA-256."""

    address: str
    checksums: dict[str, str]


@dataclass(frozen=True)
class Archive:
    """A .tar.gz of standoff folders, each with a digest of its files: GitHub's archives are not byte-stable."""

    address: str
    checksums: dict[str, str]
    #: Where the folders lie, below the archive's one top folder.
    inside: str = "original-data"


def _checksums(corpus: str) -> dict[str, str]:
    rows = (line.split("\t") for line in Path(__file__).with_name("checksums.tsv").read_text("utf-8").splitlines())
    return {path: checksum for name, path, checksum in rows if name == corpus}


SOURCES: dict[str, Files | Archive] = {
    "chemprot": Files(
        "https://raw.githubusercontent.com/Aitslab/nlp_2021_alexander_petter/1784721ed0b1fa1252f2359486f84e9b3514a6b3/utils/chemprot/chemprot/",
        _checksums("chemprot"),
    ),
    "gad": Files(
        "https://raw.githubusercontent.com/BioMedBERT/biomedbert/9e5e1019d79d07c7aecc4eb49106203af1012663/datasets/RE/GAD/",
        _checksums("gad"),
    ),
    "ge11": Archive(
        "https://github.com/openbiocorpora/bionlp-st-2011-ge/archive/8d588346aecbaff4d3400e095ba969d697cdb8a7.tar.gz",
        _checksums("ge11"),
    ),
    "cg13": Archive(
        "https://github.com/openbiocorpora/bionlp-st-2013-cg/archive/b4a603dee25bd6ac5636017c2be41fd2edc52a3e.tar.gz",
        _checksums("cg13"),
    ),
}

# The defaults of literature.<source>.url.
PUBMED = "https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/"
PMC = "https://pmc-oa-opendata.s3.amazonaws.com/"
CHEMRXIV = "https://api.crossref.org/prefixes/10.26434/works"

# The defaults of embeddings.glove and embeddings.elmo.
GLOVE = "https://huggingface.co/stanfordnlp/glove/resolve/main/glove.6B.zip"
ELMO = "https://s3-us-west-2.amazonaws.com/allennlp/models/elmo/contributed/pubmed/elmo_2x4096_512_2048cnn_2xhighway_"
