import pytest
from literature_server import prose

from bioglean.corpora.literature.chemrxiv import download_chemrxiv
from bioglean.corpora.literature.shard import Shard
from bioglean.errors import BiogleanError
from bioglean.formats.articles.markup import fragment_text

KEPT = ["chemrxiv-2022-abcde-v2", "chemrxiv.100.v2", *(f"chemrxiv.{number}/v1" for number in range(200, 206))]


def download(server, folder, **settings):
    download_chemrxiv(Shard("chemrxiv", server.config["chemrxiv"]["url"], **settings), folder / "work", folder / "out")
    return folder / "out"


def assert_complete(result):
    assert sorted(record.lines for record in result.records.values()) == [(f"On {s}. {prose(s)}",) for s in KEPT]
    assert result.dropped == {"older version": 2, "no abstract": 1, "retracted": 1}


@pytest.mark.parametrize(
    ("fragment", "text"),
    [
        ("<jats:p>H<jats:sub>2</jats:sub>O &amp; ΔG &lt; 0.</jats:p><jats:p>Next.</jats:p>", "H2O & ΔG < 0. Next."),
        ("<p>Unclosed <b>tags<br>and pH < 7", "Unclosed tags and pH < 7"),
        ("", ""),
    ],
)
def test_tags_are_removed(fragment, text):
    assert fragment_text(fragment) == text


@pytest.mark.parametrize("fault", [None, 429, "cut", "empty", 400], ids=str)
def test_no_work_is_lost_whatever_befalls_a_later_page(server, tmp_path, contents, fault):
    server.fail("cursor=scroll", fault)
    assert_complete(contents(download(server, tmp_path)))


def test_a_listing_that_stays_short_is_refused(server, tmp_path):
    server.fail("cursor=scroll", *["empty"] * 4)
    with pytest.raises(BiogleanError, match=r"2022 keeps ending early, with 3 of 10 works.*literature.chemrxiv.url"):
        download(server, tmp_path)


def test_the_limit_spares_the_earlier_years(server, tmp_path, contents):
    assert len(contents(download(server, tmp_path, limit=2)).records) == 2
    assert "2022-12-31" in server.requests[-1]


def test_a_stopped_job_resumes_with_a_new_cursor_and_remembers_the_versions(server, tmp_path, contents):
    server.fail("2019-12-31", 403)
    with pytest.raises(BiogleanError, match="HTTP 403"):
        download(server, tmp_path)
    server.requests.clear()
    assert_complete(contents(download(server, tmp_path)))
    assert len(server.requests) == 3  # 2019, 2018 and 2017
