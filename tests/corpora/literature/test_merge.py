import gzip
import random
from itertools import pairwise

import pytest

from bioglean.corpora.literature import merge as merging
from bioglean.corpora.literature.merge import merge
from bioglean.corpora.literature.records import DELETED, RETRACTED, Record, write_part
from bioglean.corpora.literature.shuffle import Line, sort_lines
from bioglean.errors import BiogleanError
from bioglean.files import read_json, sha256


def merged(folder, sources, evaluation=(), **options):
    for name, records in sources.items():
        write_part(folder / name, records)
    merge({name: [folder / name] for name in sources}, evaluation, folder / "text", **options)
    files = sorted((folder / "text").glob("*.gz"))
    return {path.name: gzip.decompress(path.read_bytes()).decode().splitlines() for path in files}


def numbered(word, count):
    return [Record(lines=(f"{word} number {number}.",)) for number in range(count)]


def test_each_dropped_record_is_counted_under_its_cause(tmp_path):
    abstracts = [
        Record("PMID:1", ("Kinase β was active.",)),
        Record("PMID:1", ("The same paper, revised.",)),
        Record("PMID:2", ("Later deleted.",)),
        Record("PMID:3", ("Retracted, says the other source.",)),
        Record("PMID:4", ("In an evaluation set.",)),
        Record("PMID:5", ("Its full text is in one.",), aliases=("PMC:50",)),
        Record("PMID:6", ("We found that APOE raises the risk of dementia.",)),
        Record("PMID:2", dropped=DELETED),
    ]
    articles = [
        Record("PMC:10", ("kinase β was ACTIVE", "A paragraph."), aliases=("PMID:1",)),
        Record("PMC:30", ("Retracted.",), aliases=("PMID:3",), dropped=RETRACTED),
    ]
    evaluation = [("4", ""), ("PMC-50-01-Results", ""), ("x", "We found that @GENE$ raises the risk of @DISEASE$.")]
    files = merged(tmp_path, {"abstracts": abstracts, "articles": articles}, evaluation)
    assert list(files) == ["heldout.txt.gz", "train-00000.txt.gz"]
    assert sorted(files.values()) == [["A paragraph."], ["Kinase β was active."]]
    assert read_json(tmp_path / "text/summary.json") == {
        "records": {"abstracts": 1, "articles": 1},
        "dropped": {
            "deleted": 1,
            "duplicate id": 1,
            "duplicate text": 1,
            "evaluation id": 2,
            "evaluation text": 1,
            "retracted": 2,
        },
        "characters": 32,
    }


def test_shards_are_bounded_mixed_and_complete(tmp_path):
    sources = {"a": numbered("Alpha", 500), "b": numbered("Beta", 500)}
    files = merged(tmp_path, sources, shard_characters=4000)
    expected = sorted(record.lines[0] for records in sources.values() for record in records)
    assert sorted(line for lines in files.values() for line in lines) == expected
    assert 5 <= len(files.pop("heldout.txt.gz")) <= 40
    assert list(files) == [f"train-{number:05d}.txt.gz" for number in range(5)]
    assert all(sum(map(len, lines)) <= 4000 for lines in files.values())
    assert sum(one[0] != other[0] for one, other in pairwise(files["train-00000.txt.gz"])) > 80


def test_the_bytes_depend_on_neither_the_clock_nor_the_order(tmp_path):
    merged(tmp_path / "one", {"a": numbered("Alpha", 50)})
    merged(tmp_path / "two", {"a": numbered("Alpha", 50)[::-1]})
    assert sha256(tmp_path / "one/text") == sha256(tmp_path / "two/text")
    assert (tmp_path / "one/text/heldout.txt.gz").read_bytes()[4:8] == bytes(4)  # gzip's time stamp


def test_more_text_keeps_held_out_lines_held_out_up_to_the_bound(tmp_path, monkeypatch):
    few = merged(tmp_path / "few", {"a": numbered("Alpha", 400)})["heldout.txt.gz"]
    many = merged(tmp_path / "many", {"a": numbered("Alpha", 1200)})["heldout.txt.gz"]
    assert set(few) < set(many)
    monkeypatch.setattr(merging, "HELDOUT_CHARACTERS", 60)
    assert merged(tmp_path / "bounded", {"a": numbered("Alpha", 1200)})["heldout.txt.gz"] == many[:3]


def test_too_little_text_is_refused_with_the_counts(tmp_path):
    with pytest.raises(BiogleanError, match=r"leave 1 lines.*'duplicate text': 1"):
        merged(tmp_path, {"a": numbered("Alpha", 1) * 2})
    assert not (tmp_path / "text").exists()


def test_sorting_on_disk_equals_sorting_in_memory(tmp_path):
    rng = random.Random(0)
    lines = [Line(rng.getrandbits(64), "a", f"línea {number:03d}") for number in range(500)]
    stream = sort_lines(lines, 4500, tmp_path, room=400)
    first = next(stream)
    assert len(list(tmp_path.iterdir())) == 11
    assert [first, *stream] == sorted(lines)
