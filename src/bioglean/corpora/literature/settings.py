"""Where the pretraining text comes from."""

from pathlib import Path

from pydantic import Field, PositiveInt

from bioglean.corpora.sources import CHEMRXIV, PMC, PUBMED
from bioglean.settings import Settings


class Source(Settings):
    limit: PositiveInt | None = None
    """The most abstracts or articles to take. Null takes them all."""


class Files(Source):
    paths: list[Path] = Field(min_length=1)
    """UTF-8 text files or folders of them, gzipped or not. A line is `ID<TAB>text` or plain text."""


class Download(Source):
    url: str


class Sharded(Download):
    shards: int = Field(default=1, ge=1, le=900)
    """The number of download jobs. Each takes an equal part of the limit."""


class PubMed(Sharded):
    url: str = PUBMED
    """The folder of baseline files."""


class Sample(PubMed):
    limit: PositiveInt | None = 35_000
    """The most abstracts to take. Null takes them all."""


class Pmc(Sharded):
    url: str = PMC
    """The S3 bucket."""
    licenses: list[str] | None = Field(default=None, min_length=1)
    """The licence codes to accept, such as `CC BY` and `CC0`. Null accepts all but `TDM`, which is not open access."""


class ChemRxiv(Download):
    url: str = CHEMRXIV
    """Crossref's list of ChemRxiv's works."""


class Literature(Settings):
    """A source is off unless it is given. With none given, the text is `sample`."""

    files: Files | None = None
    """Text of your own."""
    demo: Source | None = None
    """A little made-up text that comes with bioglean."""
    sample: Sample | None = None
    """The mirror's `pubmed_text` and `pubmed_extra`, or without them the newest abstracts of the PubMed baseline."""
    pubmed: PubMed | None = None
    """Abstracts of the PubMed baseline, newest first."""
    pmc: Pmc | None = None
    """Full text of PMC's open-access articles."""
    chemrxiv: ChemRxiv | None = None
    """Abstracts of ChemRxiv's preprints, newest first."""

    @property
    def sources(self) -> dict[str, Source]:
        """The sources that are on. Of two records with one id, the earlier source's is kept."""
        return {name: source for name, source in self if source is not None} or {"sample": Sample()}
