"""Which format a file or a folder has."""

import re
from pathlib import Path

from bioglean.errors import InputError
from bioglean.formats.foreign import ELEMENT, refusal
from bioglean.formats.lines import Head, Options
from bioglean.formats.registry import INPUTS, Format, imported
from bioglean.formats.source import Source

_ROOTS = {root: each for each in INPUTS.values() for root in each.roots}
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


class ForeignError(InputError):
    """The file has a format that is not read here."""


def folder_format(folder: Path) -> Format | None:
    """The format of a corpus whose files belong together, or None for a folder of files that stand alone."""
    suffixes = {path.suffix.lower() for path in folder.iterdir() if not path.name.startswith(".")}
    for each in INPUTS.values():
        if each.files and (suffixes & {*each.suffixes} or (each.recognise and imported(each.recognise)(folder))):
            return each
    return None


def file_format(source: Source, options: Options) -> Format | None:
    """By how the file starts, else by its name: BC5CDR's PubTator files end in `.txt`, and a pipe has no name."""
    head = Head.of(source, options)
    cause = refusal(source.head, head)
    if found := _by_element(source.head) or _by_start(head, loosely=not cause):
        return found
    if cause:
        raise ForeignError(source.path, cause)
    return by_suffix(source.name)


def by_suffix(path: Path) -> Format | None:
    return next((each for each in INPUTS.values() if path.suffix.lower() in each.suffixes), None)


def _by_element(start: bytes) -> Format | None:
    """Records may come within another root, such as that of an OAI-PMH reply. XML names its own encoding."""
    text = start.replace(b"\0", b"").decode("ascii", errors="ignore").lstrip()
    elements = ELEMENT.findall(_COMMENT.sub("", text)) if text.startswith("<") else []
    if "html" in elements[:1] or "HTML" in elements[:1] or text[:14].lower() == "<!doctype html":
        return None  # a page may have an <article>
    return next((_ROOTS[name] for name in elements if name in _ROOTS), None)


def _by_start(head: Head, loosely: bool) -> Format | None:
    """A format's own function judges by looks, and is not asked about a file that is known to be foreign."""
    for each in INPUTS.values():
        if each.shows and head.shows(each.shows):
            return each
        if loosely and each.recognise and not each.files and head.text and imported(each.recognise)(head):
            return each
    return None
