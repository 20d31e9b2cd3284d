"""Where the pretraining text comes from."""

from pathlib import Path

from pydantic import Field, PositiveInt

from bioglean.settings import Settings


class Source(Settings):
    limit: PositiveInt | None = None
    """The most abstracts or articles to take. Null takes them all."""


class Files(Source):
    paths: list[Path] = Field(min_length=1)
    """UTF-8 text files or folders of them, gzipped or not. A line is `ID<TAB>text` or plain text."""


class Sample(Source):
    limit: PositiveInt | None = 26_000


class Literature(Settings):
    """A source is off unless it is given. With none given, the text is `sample`."""

    files: Files | None = None
    """Text of your own."""
    demo: Source | None = None
    """A little made-up text that comes with bioglean."""
    sample: Sample | None = None
    """The mirror's `pubmed_text` folder, or without one the newest abstracts of the PubMed baseline."""

    @property
    def sources(self) -> dict[str, Source]:
        """The sources that are on. Of two records with one id, the earlier source's is kept."""
        return {name: source for name, source in self if source is not None} or {"sample": Sample()}
