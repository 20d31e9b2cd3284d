import gzip
from functools import partial

import pytest

from bioglean.corpora.literature.local import collect
from bioglean.corpora.literature.records import Record, read_notes, read_part
from bioglean.errors import InputError

packed = partial(gzip.compress, mtime=0)  # the bytes are in the tests' names, which must not change
CLEAN = "12\tTNF-α rose.\nPMC7\tFirst part.\nPMC7\tSecond part.\nNo id here.\nNor here,\tdespite a tab.\n"
RECORDS = [
    Record("PMID:12", ("TNF-α rose.",)),
    Record("PMC:7", ("First part.", "Second part.")),
    Record(None, ("No id here.",)),
    Record(None, ("Nor here, despite a tab.",)),
]


def collected(tmp_path, name, content, limit=None):
    (tmp_path / name).write_bytes(content)
    collect([tmp_path / name], tmp_path / "part", limit)
    return list(read_part(tmp_path / "part"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", CLEAN.encode()),
        ("a.txt.gz", packed(CLEAN.encode())),
        ("a.txt", CLEAN.replace("\n", "\r\n\t\r\n").encode("utf-8-sig")),
        ("a.txt", CLEAN.replace("\n", "\r").replace(" ", "\u2028").strip().encode()),
    ],
)
def test_every_way_of_saving_gives_the_same_records(tmp_path, name, content):
    assert collected(tmp_path, name, content) == RECORDS


def test_only_whole_fields_are_unquoted(tmp_path):
    content = b'"1"\t"The ""off"" state."\n2\t"Off" is not "on"\n'
    assert collected(tmp_path, "a.tsv", content) == [
        Record("PMID:1", ('The "off" state.',)),
        Record("PMID:2", ('"Off" is not "on"',)),
    ]


def test_what_is_left_out_is_counted(tmp_path):
    assert collected(tmp_path, "a.txt", f"3\t\n{CLEAN}".encode(), limit=1) == RECORDS[:1]
    assert read_notes(tmp_path / "part").dropped == {"no text": 1, "over the limit": 3}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "Fine.\nSjögren\n".encode("latin-1"), "a.txt:2: not UTF-8"),
        ("a.txt", "Fine.".encode("utf-16-le"), "a.txt:1: not UTF-8"),
        ("a.txt.gz", packed(CLEAN.encode())[:-12], "a.txt.gz: damaged gzip"),
        ("a.tsv", b"1\tFine.\n2;Not fine.", "a.tsv:2: expected an id, a tab"),
        ("a.xml.gz", packed(b"<PubmedArticleSet/>"), "a.xml.gz: expected plain text"),
    ],
)
def test_a_bad_file_is_named_and_leaves_no_output(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        collected(tmp_path, name, content)
    assert [path.name for path in tmp_path.iterdir()] == [name]
