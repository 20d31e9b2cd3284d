import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from bioglean.embeddings.download import download_pretrained
from bioglean.errors import BiogleanError


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(404 if self.path == "/missing" else 200)
        self.send_header("Content-Length", "100" if self.path == "/cut" else "6")
        self.end_headers()
        self.wfile.write(b"served")


@pytest.fixture(scope="module")
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_only_what_the_mirror_lacks_is_downloaded(server, tmp_path):
    (tmp_path / "mirror/glove").mkdir(parents=True)
    (tmp_path / "mirror/glove/held.txt").write_text("mirrored")
    for name, content in {"held.txt": "mirrored", "other.txt": "served"}.items():
        download_pretrained(f"{server}/{name}", tmp_path / "glove" / name, str(tmp_path / "mirror"))
        assert (tmp_path / "glove" / name).read_text() == content


@pytest.mark.parametrize("name", ["missing", "cut"])
def test_a_failure_names_the_address_and_the_mirror_and_leaves_nothing(server, tmp_path, name):
    with pytest.raises(BiogleanError, match=f"(?s)cannot download {server}/{name}.* glove/v.txt .*BIOGLEAN_MIRROR"):
        download_pretrained(f"{server}/{name}", tmp_path / "glove/v.txt")
    assert not list((tmp_path / "glove").iterdir())
