"""Which format a file or a folder has."""

import re
from pathlib import Path

from bioglean.formats.lines import Head, Options
from bioglean.formats.registry import INPUTS, Format, imported
from bioglean.formats.source import Source

_ROOTS = {root: each for each in INPUTS.values() for root in each.roots}
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ELEMENT = re.compile(r"<(?:[\w.-]+:)?([^\W\d][\w.-]*)[\s/>]")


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
    return _by_element(head.text) or _by_start(head) or by_suffix(source.name)


def by_suffix(path: Path) -> Format | None:
    return next((each for each in INPUTS.values() if path.suffix.lower() in each.suffixes), None)


def _by_element(text: str) -> Format | None:
    """Records may come within another root, such as that of an OAI-PMH reply."""
    elements = _ELEMENT.findall(_COMMENT.sub("", text)) if text.startswith("<") else []
    return next((_ROOTS[name] for name in elements if name in _ROOTS), None)


def _by_start(head: Head) -> Format | None:
    for each in INPUTS.values():
        if each.shows and re.search(each.shows, head.text):
            return each
        if each.recognise and not each.files and head.text and imported(each.recognise)(head):
            return each
    return None
