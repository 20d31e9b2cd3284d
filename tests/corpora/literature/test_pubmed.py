import gzip
import hashlib
import io
import shutil
from collections import Counter

import pytest
from literature_server import DELETED_PMID, PMIDS, RETRACTED_PMID, prose

from bioglean.corpora.literature.pubmed import download_pubmed, read_pubmed
from bioglean.corpora.literature.records import Record
from bioglean.corpora.literature.shard import Shard
from bioglean.errors import BiogleanError

SET = """<!DOCTYPE PubmedArticleSet [<!ENTITY outside SYSTEM "{outside}">]><PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>CO<sub>2</sub> in <i>E. coli</i>.</ArticleTitle>
  <Abstract><AbstractText Label="AIM">P &lt; 0.05<!-- a note --> held.</AbstractText><AbstractText Label="EMPTY"/>
    <AbstractText Label="UNLABELLED">More &outside;</AbstractText><CopyrightInformation>©</CopyrightInformation>
  </Abstract></Article></MedlineCitation>
  <PubmedData><ArticleIdList><ArticleId IdType="pmc">PMC10</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>2</PMID><Article><ArticleTitle>Retraction.</ArticleTitle></Article>
  <CommentsCorrectionsList><CommentsCorrections RefType="RetractionOf"><PMID>3</PMID></CommentsCorrections>
  <CommentsCorrections RefType="Cites"><PMID>1</PMID></CommentsCorrections></CommentsCorrectionsList>
</MedlineCitation></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>4</PMID><ArticleTitle>A chapter.</ArticleTitle>
  <Abstract><AbstractText>Its summary.</AbstractText></Abstract></BookDocument></PubmedBookArticle>
<DeleteCitation><PMID>5</PMID><PMID>6</PMID></DeleteCitation></PubmedArticleSet>"""


def download(server, folder, **settings):
    download_pubmed(Shard("pubmed", server.config["pubmed"]["url"], **settings), folder / "work", folder / "out")
    return folder / "out"


def fetched(server):
    return [path[-11:-7] for path in server.requests if path.endswith(".gz")]


def test_every_kind_of_record_is_read_and_no_entity_is_expanded(tmp_path):
    (tmp_path / "outside").write_text("text from elsewhere")
    assert list(read_pubmed(io.BytesIO(SET.format(outside=(tmp_path / "outside").as_uri()).encode()))) == [
        Record("PMID:1", ("CO2 in E. coli. AIM: P < 0.05 held. More &outside;",), ("PMC:10",)),
        Record("PMID:2", ("Retraction.",), dropped="retraction notice"),
        Record("PMID:3", dropped="retracted"),
        Record("PMID:4", ("A chapter. Its summary.",)),
        Record("PMID:5", dropped="deleted"),
        Record("PMID:6", dropped="deleted"),
    ]


def test_the_real_baseline_sample(samples):
    with gzip.open(samples / "pubmed/pubmedsample_2019.xml.gz") as stream:
        records = list(read_pubmed(stream))
    causes = Counter(record.dropped for record in records)  # two of the retractions are known only by their notices
    assert causes == {None: 115, "no abstract": 56, "deleted": 7, "retracted": 5, "retraction notice": 2}


def test_the_shards_share_out_the_files(server, tmp_path, contents):
    server.fail("0002.xml.gz", None, 429, "cut", "corrupt")
    for index in range(2):
        download(server, tmp_path / str(index), index=index, count=2)
    assert fetched(server) == ["0003", "0001", *["0002"] * 4]
    result = contents(tmp_path)
    assert set(result.records) == {f"PMID:{pmid}" for pmid in (DELETED_PMID, *PMIDS[3:])}
    assert result.records[f"PMID:{PMIDS[40]}"].lines == (f"Study {PMIDS[40]}. {prose(PMIDS[40])}",)
    assert result.dropped == {"retracted": 1, "no abstract": 1}
    assert result.withdrawn == {f"PMID:{DELETED_PMID}": "deleted", f"PMID:{RETRACTED_PMID}": "retracted"}


def test_the_limit_takes_the_newest_files_only(server, tmp_path, contents):
    result = contents(download(server, tmp_path, limit=35))
    assert (len(result.records), result.dropped, fetched(server)) == (35, {"over the limit": 25}, ["0003", "0002"])


def test_the_quotas_add_up_to_the_limit():
    assert [Shard("pubmed", "", 7, index, 3).quota for index in range(3)] == [3, 2, 2]


@pytest.mark.parametrize(("code", "again"), [("old", ["0002", "0001"]), ("new", ["0003", "0002", "0001"])])
def test_a_stopped_job_resumes_only_with_the_same_settings(server, tmp_path, contents, code, again):
    server.fail("0002.xml.gz", None, *["corrupt"] * 4)
    with pytest.raises(BiogleanError, match=r"pubmed31n0002.xml.gz: its MD5 is .*literature.pubmed.url"):
        download(server, tmp_path, code="old")
    assert not (tmp_path / "out").exists()
    (done,) = (tmp_path / "work").glob("*/*")
    shutil.copytree(done, done.with_name(".partial-killed") / "new" / done.name)
    server.requests.clear()
    assert len(contents(download(server, tmp_path, code=code)).records) == 88
    assert fetched(server) == again
    assert not (tmp_path / "work").exists()


def test_a_page_that_is_no_listing_is_refused(server, tmp_path):
    server.files["pubmed/"] = b"<html>We have moved.</html>"
    with pytest.raises(BiogleanError, match="the listing has no files"):
        download(server, tmp_path)


def test_malformed_xml_is_reported_with_its_line(server, tmp_path):
    body = server.files["pubmed/pubmed31n0003.xml.gz"] = gzip.compress(b"<PubmedArticleSet>\n</Other>")
    server.files["pubmed/pubmed31n0003.xml.gz.md5"] = hashlib.md5(body).hexdigest().encode()
    with pytest.raises(BiogleanError, match=r"pubmed31n0003.xml.gz:2: malformed XML"):
        download(server, tmp_path)
