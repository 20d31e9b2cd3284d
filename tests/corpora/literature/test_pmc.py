import json

import pytest
from literature_server import PMIDS

from bioglean.corpora.literature import pmc
from bioglean.corpora.literature.pmc import download_pmc, read_jats
from bioglean.corpora.literature.shard import Shard
from bioglean.errors import BiogleanError

ARTICLE = b"""<!DOCTYPE article PUBLIC "-//NLM//DTD JATS//EN" "JATS.dtd"><article><front><article-meta>
<title-group><article-title>TNF-&alpha; in mice</article-title></title-group>
<abstract abstract-type="summary"><p>For everyone.</p></abstract>
<abstract><sec><title>Aim</title><p>To see.</p></sec></abstract></article-meta></front>
<body><sec><title>Results</title><p>Ca<sup>2+</sup> rose<fig><caption><p>A caption.</p></caption></fig>in:<list>
<list-item><p>liver,</p></list-item><list-item><p>gut.</p></list-item></list></p>
<table-wrap><table><tr><td><p>3</p></td></tr></table></table-wrap><p> </p><p>It fell.</p></sec></body>
<back><ack><p>Thanks.</p></ack></back></article>"""
#: Of the articles below the prefix PMC100, those that are kept, each with its version.
KEPT = ["PMC1000001.1", "PMC10000010.10", "PMC1000004.1", "PMC1000005.1"]


def download(server, folder, licenses=None, count=900, **settings):
    shard = Shard("pmc", server.config["pmc"]["url"], count=count, **settings)
    download_pmc(shard, licenses, folder / "work", folder / "out")
    return folder / "out"


def titles(result):
    return sorted(record.lines[0].split(". ")[0] for record in result.records.values())


def test_only_prose_is_read():
    assert read_jats(ARTICLE) == (
        "TNF-α in mice. Aim To see.",
        "For everyone.",
        "Ca2+ rose in: liver, gut.",
        "It fell.",
    )


@pytest.mark.parametrize(("name", "count"), [("pntd.0002065.nxml", 29), ("pone.0046493.nxml", 35)])
def test_real_articles(samples, name, count):
    assert len(read_jats((samples / "jats" / name).read_bytes())) == count


def test_the_newest_usable_version_is_taken_despite_faults(server, tmp_path, contents):
    server.fail("list-type", "empty", 429, None, "empty", "cut")
    server.fail("PMC1000001.1.xml", "corrupt", 503)
    result = contents(download(server, tmp_path))
    assert titles(result) == KEPT
    assert len(result.records["PMC:1000001"].lines) == 4
    assert result.dropped == {"retracted": 1, "no licence": 1}
    assert result.withdrawn == {"PMC:1000002": "retracted", f"PMID:{PMIDS[3]}": "retracted"}


def test_licences_can_be_chosen(server, tmp_path, contents):
    result = contents(download(server, tmp_path, licenses=["CC BY-NC"]))
    assert (titles(result), result.dropped["other licence"]) == (["PMC1000004.1"], 3)


@pytest.mark.parametrize(("licenses", "kept"), [(None, KEPT[1:]), (["TDM"], KEPT[:1])])
def test_an_author_manuscript_that_is_not_open_access_is_taken_only_by_name(server, tmp_path, contents, licenses, kept):
    key = "pmc/metadata/PMC1000001.1.json"
    server.files[key] = json.dumps(json.loads(server.files[key]) | {"license_code": "TDM"}).encode()
    result = contents(download(server, tmp_path, licenses))
    assert (titles(result), result.dropped["other licence"]) == (kept, len(KEPT) - len(kept))


def test_the_shards_cover_the_bucket_and_list_no_key_twice(server, tmp_path, contents):
    for index in (0, 1, 2, 3, 449):  # the other shards of 450 have no articles
        download(server, tmp_path / str(index), index=index, count=450)
    assert titles(contents(tmp_path)) == KEPT + [f"PMC{prefix}0001.1" for prefix in (101, 102, 103, 550, 999)]
    assert len(set(server.requests)) == len(server.requests)


def test_the_limit_counts_kept_articles_and_ends_the_listing(server, tmp_path, contents):
    assert titles(contents(download(server, tmp_path, count=1, limit=3))) == KEPT[:3]
    assert not [path for path in server.requests if "PMC1000005" in path or "PMC101" in path]


def test_a_vanished_or_malformed_article_is_counted(server, tmp_path, contents):
    del server.files["pmc/PMC1000001.1/PMC1000001.1.xml"]
    metadata = {"license_code": "CC0", "xml_url": "s3://bucket/broken.xml"}
    server.files |= {"pmc/metadata/PMC1000004.1.json": json.dumps(metadata).encode(), "pmc/broken.xml": b"<article>"}
    dropped = contents(download(server, tmp_path)).dropped
    assert dropped == {"no longer there": 1, "malformed XML": 1, "retracted": 1, "no licence": 1}


def test_a_stopped_job_resumes_after_its_last_part(server, tmp_path, contents, monkeypatch):
    monkeypatch.setattr(pmc, "PART_ARTICLES", 1)
    server.fail("PMC10000010.10.xml", *["corrupt"] * 4)
    with pytest.raises(BiogleanError, match=r"PMC10000010.10.xml: its MD5 is .*literature.pmc.url"):
        download(server, tmp_path)
    server.requests.clear()
    assert titles(contents(download(server, tmp_path))) == KEPT
    assert not [path for path in server.requests if "/PMC1000001." in path]


def test_a_reply_that_is_no_listing_is_refused(server, tmp_path):
    server.fail("list-type", "corrupt")
    with pytest.raises(BiogleanError, match="not an S3 listing"):
        download(server, tmp_path)
