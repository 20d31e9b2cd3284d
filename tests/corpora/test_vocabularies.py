import gzip
import hashlib
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean import corpora
from bioglean.corpora.vocabularies.fetch import build_vocabularies, cached_index
from bioglean.corpora.vocabularies.files import FILES
from bioglean.corpora.vocabularies.index import Index
from bioglean.corpora.vocabularies.listing import names_by_kind
from bioglean.corpora.vocabularies.lookup import Nearest, _grams, _grams_of
from bioglean.corpora.vocabularies.spelling import keys
from bioglean.errors import BiogleanError, InputError

DEMO = Path(corpora.__file__).parent / "demo"
GENES, MESH = "/Mus_musculus.gene_info.gz", "/mesh_id_label_mappings.tsv"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", len(body or b"") + self.server.withheld.get(self.path, 0))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BIOGLEAN_CACHE", str(tmp_path / "cäche"))
    monkeypatch.delenv("BIOGLEAN_MIRROR", raising=False)
    return tmp_path / "cäche" / "vocabularies"


@pytest.fixture
def server(cache, monkeypatch):
    """The demo's vocabularies on a loopback port, in place of the published ones."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.withheld, server.asked = {}, {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        for key, file in FILES.items():
            body, name = (DEMO / "vocabularies" / file.name).read_bytes(), "/" + file.address.rpartition("/")[2]
            server.files[name] = body if file.sha256 else gzip.compress(body)
            checksum = file.sha256 and hashlib.sha256(body).hexdigest()
            monkeypatch.setitem(FILES, key, file._replace(address=server.url + name, sha256=checksum))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def named(index, type, name):
    return {index[type].id(value // 8) for value in index[type].tight[keys(name, type)[0]]}


def folders(cache):
    return [path for path in cache.iterdir() if path.is_dir()]


def test_the_first_use_downloads_and_the_next_does_not(server):
    first, second = cached_index(), cached_index()
    assert sorted(server.asked) == sorted(server.files)
    assert named(second, "CHEMICAL", "Acetylsalicylic-acid") == {"MESH:D001241"}
    assert (first.versions["MeSH"], first.versions["NCBIGene"][:11]) == ("2024", "2026-01-01+")


def test_two_first_runs_at_once_download_once(server, cache):
    with ThreadPoolExecutor() as pool:
        indexes = [future.result() for future in [pool.submit(cached_index) for _ in range(2)]]
    assert [named(index, "DISEASE", "asthma") for index in indexes] == [{"MESH:D001249"}] * 2
    assert (len(server.asked), len(folders(cache))) == (len(FILES), 1)


@pytest.mark.parametrize(
    ("name", "change", "withheld", "cause"),
    [
        (MESH, lambda body: None, 0, "404"),
        (MESH, lambda body: body[:200], 0, "wrong checksum"),
        (GENES, lambda body: body[:200], 50, "IncompleteRead"),
        (GENES, lambda body: body[:-12], 0, "damaged gzip"),
        (GENES, lambda body: b"<html>Please sign in</html>", 0, "not a gzip file"),
    ],
)
def test_a_broken_download_is_named_and_never_used(server, cache, name, change, withheld, cause):
    whole = server.files[name]
    server.files[name], server.withheld[name] = change(whole), withheld
    with pytest.raises(BiogleanError, match=f"(?s)cannot download {server.url}{name}: .*{cause}.*BIOGLEAN_MIRROR"):
        cached_index()
    assert folders(cache) == []
    server.files[name], server.withheld[name] = whole, 0
    assert named(cached_index(), "GENE", "Nfe2l2") >= {"NCBIGene:18024"}


def test_a_mirror_serves_offline_and_each_version_has_its_own_index(server, cache, tmp_path, monkeypatch):
    downloaded = cached_index().versions
    shutil.copytree(DEMO / "vocabularies", tmp_path / "mirror/vocabularies")
    monkeypatch.setenv("BIOGLEAN_MIRROR", str(tmp_path / "mirror"))
    assert cached_index().versions == downloaded
    with (tmp_path / "mirror/vocabularies" / MESH[1:]).open("a") as table:
        table.write("D999999\tZorbulin\t\tD02\t\n")
    changed = cached_index()
    assert named(changed, "CHEMICAL", "zorbulin") == {"MESH:D999999"}
    assert changed.versions["MeSH"].startswith("unknown+")
    assert (len(folders(cache)), len(server.asked)) == (3, len(FILES))


def test_a_mirrors_wrong_table_is_named(server, tmp_path):
    (tmp_path / "vocabularies").mkdir()
    (tmp_path / "vocabularies/Homo_sapiens.gene_info").write_text("symbol,id\n")
    with pytest.raises(InputError, match=r"Homo_sapiens\.gene_info:1: not this vocabulary's table"):
        build_vocabularies(tmp_path / "index", tmp_path)
    assert not (tmp_path / "index").exists()


def test_a_damaged_index_says_how_to_mend_it(tmp_path):
    build_vocabularies(tmp_path / "index", DEMO)
    assert "COX-2" in names_by_kind(tmp_path / "index")["GENE"]
    array = tmp_path / "index/GENE/tight.values.npy"
    array.write_bytes(array.read_bytes()[:-8])
    with pytest.raises(InputError, match="delete the folder"):
        Index(tmp_path / "index")


@pytest.mark.parametrize(
    ("type", "one", "other", "tight", "loose"),
    [
        ("GENE", "TNF-α", "TNFalpha", True, True),
        ("GENE", "NF-κB", "NFkappaB", True, True),
        ("GENE", "type II collagen genes", "collagen 2", False, True),
        ("GENE", "IL-1 2", "IL-12", False, False),
        ("GENE", "interleukin 1 receptor 2", "interleukin 2 receptor 1", False, False),
        ("DISEASE", "tumours of the liver", "Liver Tumor", False, True),
        ("DISEASE", "Crohn’s disease", "Crohn Disease", True, True),
        ("DISEASE", "haemolytic anaemias", "Anemia, Hemolytic", False, True),
        ("CHEMICAL", "2-amino-4-chlorophenol", "2-chlorophenol-4-amino", False, False),
    ],
)
def test_which_spellings_share_a_key(type, one, other, tight, loose):
    assert [a == b for a, b in zip(keys(one, type), keys(other, type), strict=True)] == [tight, loose]


@given(st.lists(st.text("abcdefgh", min_size=3, max_size=9), min_size=1, max_size=30, unique=True))
def test_a_key_is_among_the_nearest_to_itself(words):
    nearest = Nearest(Nearest.build(words))
    assert all(at in nearest(word, 30) for at, word in enumerate(words))


@given(st.text("ab1+ é", max_size=30))
def test_a_query_has_the_3_grams_under_which_it_would_be_indexed(key):
    assert _grams_of(key) == set(_grams([key])[0].tolist())


def test_a_key_that_shares_far_less_than_another_is_passed_over():
    nearest = Nearest(Nearest.build(["hyperbilirubinemia", "anemia", "xyz"]))
    assert (nearest("hyperbilirubinemias", 3), nearest("uremia", 3), nearest("qqq", 3)) == ([0], [1, 0], [])


def test_a_misspelt_key_finds_the_right_one_first():
    words = ["cirrhosis liver", "failure liver", "", "failure heart"]
    assert Nearest(Nearest.build(words))("falure liver", 2) == [1, 0]
