import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean.corpora.prepare import prepare_corpus
from bioglean.corpora.splits import load_all, load_split
from bioglean.corpora.statistics import write_statistics
from bioglean.corpora.tuning import hold_out, sentence_groups
from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.files import read_json, sha256


def standoff_corpus(folder, a2="T2\tBinding 4 9\tbinds\nE1\tBinding:T2 Theme:T1\n"):
    for part, size in {"train": 20, "devel": 2, "test": 1}.items():
        (folder / part).mkdir(parents=True)
        files = {"txt": "p53 binds. It ends.", "a1": "T1\tProtein 0 3\tp53\n"} | ({} if part == "test" else {"a2": a2})
        for number in range(size):
            for suffix, content in files.items():
                (folder / part / f"{part}{number}.{suffix}").write_text(content)
    return folder


@given(st.sets(st.text("abc123", min_size=1), min_size=2, max_size=60), st.randoms())
def test_tune_is_a_tenth_whatever_the_order(names, rng):
    train, tune = hold_out(sorted(names))
    assert sorted(train + tune) == sorted(names)
    assert len(tune) == max(round(len(names) / 10), 1)
    assert sorted(hold_out(rng.sample(sorted(names), len(names)))[1]) == tune


def test_one_sentence_with_other_masks_is_one_group():
    texts = [
        "Variants of @GENE$ and ABC2 raise the risk of @DISEASE$ and of late asthma in children.",
        "Variants of ABC1 and @GENE$ raise the risk of severe eczema and of @DISEASE$ in children.",
        "We found no link between @GENE$ and @DISEASE$ in children.",
    ]
    groups = sentence_groups([Document(str(number), text) for number, text in enumerate(texts)])
    assert groups["0"] == groups["1"] != groups["2"]
    assert hold_out(["0", "1", "2"], groups) == (["0", "1"], ["2"])


def test_splits_and_their_statistics(tmp_path):
    out = tmp_path / "out"
    prepare_corpus("ge11", standoff_corpus(tmp_path / "in"), out)
    assert [document.id for document in load_split(out, "dev")] == ["devel0", "devel1"]
    write_statistics(out, tmp_path / "statistics.json")
    found = read_json(tmp_path / "statistics.json")
    assert {split: c["documents"] for split, c in found["splits"].items()} == {
        "train": 18,
        "tune": 2,
        "dev": 2,
        "test": 1,
    }
    dev = {"documents": 2, "sentences": 4, "tokens": 12, "entities": 2, "relations": 0, "triggers": 2, "events": 2}
    assert (found["splits"]["dev"], found["sha256"]) == (dev, sha256(out / "documents.jsonl"))
    with pytest.raises(InputError, match="there is no split devel"):
        load_split(out, "devel")


def test_a_corpus_without_positives_is_refused(tmp_path):
    with pytest.raises(InputError, match="train: no positive examples"):
        prepare_corpus("ge11", standoff_corpus(tmp_path / "in", a2=""), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_folds_keep_each_row_once_and_repeated_rows_apart(tmp_path):
    def rows(*words):
        return "".join(f"@GENE$ {word} @DISEASE$\t1\n" for word in words)

    for fold, (test, train) in enumerate([("aab", "acde"), ("acd", "aab")], 1):
        (tmp_path / str(fold)).mkdir()
        (tmp_path / f"{fold}/test.tsv").write_text(rows(*test))
        (tmp_path / f"{fold}/train.tsv").write_text(rows(*train))
    prepare_corpus("demo-gad", tmp_path, tmp_path / "out")
    assert len(load_all(tmp_path / "out")) == 7
    ids = {d.id for split in ("train", "tune") for d in load_split(tmp_path / "out", split, 1)}
    assert ids == {"2-test-0", "2-test-1", "2-test-2", "1-train-3"}
    with pytest.raises(InputError, match="the folds are 1, 2"):
        load_split(tmp_path / "out", "train")


def test_chemprot_has_its_published_size(mirror, tmp_path):
    prepare_corpus("chemprot", mirror / "chemprot", tmp_path / "out")
    splits = [load_split(tmp_path / "out", split) for split in ("train", "dev", "test")]
    sizes = [(len(split), sum(len(document.relations) for document in split)) for split in splits]
    assert sizes == [(1020, 4157), (612, 2416), (800, 3458)]


def test_each_gad_fold_parts_the_whole_corpus(mirror, tmp_path):
    prepare_corpus("gad", mirror / "gad", tmp_path / "out")
    documents = {document.id: document for document in load_all(tmp_path / "out")}
    assert (len(documents), sum(len(document.relations) for document in documents.values())) == (5330, 2801)
    folds = read_json(tmp_path / "out/splits.json")["folds"]
    assert len(folds) == 10
    for fold in folds.values():
        assert sorted(fold["train"] + fold["tune"] + fold["test"]) == sorted(documents)
        assert len(fold["tune"]) == 480
        assert not {documents[name].text for name in fold["train"]} & {documents[name].text for name in fold["tune"]}
