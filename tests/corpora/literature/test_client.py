import hashlib
import socket

import pytest

from bioglean.corpora.literature.client import Client, DownloadError

BODY = b"some bytes to fetch"
MD5 = hashlib.md5(BODY).hexdigest()


def fetch(server, *faults):
    server.files["file"] = BODY
    server.fail("/file", *faults)
    return Client("literature.pubmed.url").get(f"{server.url}/file", md5=MD5)


def test_retry_after_sets_the_wait(server, waits):
    assert fetch(server, 429, 429, 429) == BODY
    assert waits == [1, 1, 1]
    assert [agent.split("/")[0] for agent in server.agents] == ["bioglean"]


def test_other_failures_back_off(server, waits):
    assert fetch(server, 500, 502, 504) == BODY
    assert waits == [4, 8]


def test_cut_and_corrupt_bodies_are_fetched_again(server):
    assert fetch(server, "cut", 429, "corrupt") == BODY
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [(404, "HTTP 404", 1), (429, "HTTP 429", 9), ("cut", "broke midway", 4), ("corrupt", f"the published {MD5}", 4)],
)
def test_a_lasting_failure_names_the_address_cause_and_setting(server, fault, cause, requests):
    with pytest.raises(DownloadError, match=f"{server.url}/file: .*{cause}.*literature.pubmed.url"):
        fetch(server, *[fault] * 20)
    assert len(server.requests) == requests


def test_a_server_that_is_down_is_given_up_soon(waits):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/file"
        with pytest.raises(DownloadError, match=f"{url}: .*refused.*literature.pmc.url"):
            Client("literature.pmc.url").get(url)
    assert waits == [4]
