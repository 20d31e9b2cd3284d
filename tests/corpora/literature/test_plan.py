from bioglean.corpora.literature.plan import local_files, shard_names
from bioglean.corpora.literature.settings import Literature


def test_the_default_is_the_mirror_s_text_or_else_a_download(tmp_path):
    assert shard_names(Literature(), None) == shard_names(Literature(), tmp_path) == {"sample": ["sample-0"]}
    (tmp_path / "pubmed_text").mkdir()
    for name in ("b.tsv", "a.tsv", ".hidden"):
        (tmp_path / "pubmed_text" / name).touch()
    assert shard_names(Literature(), tmp_path) == {"sample": ["sample"]}
    assert [path.name for path in local_files(Literature(), tmp_path)["sample"]] == ["a.tsv", "b.tsv"]


def test_given_sources_replace_the_default():
    literature = Literature.model_validate({"files": {"paths": ["a.txt"]}, "pmc": {"shards": 2}, "chemrxiv": {}})
    assert shard_names(literature, None) == {"files": ["files"], "pmc": ["pmc-0", "pmc-1"], "chemrxiv": ["chemrxiv"]}
