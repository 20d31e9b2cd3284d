import os

from bioglean.files import sha256
from bioglean.jobs import digests


def test_a_large_file_is_read_again_only_after_a_change(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reads, read = [], digests.file_sha256
    monkeypatch.setattr(digests, "file_sha256", lambda file: reads.append(file) or read(file))
    folder = tmp_path / "cache"
    folder.mkdir()
    for letter in (b"a", b"b"):
        (folder / "vectors").write_bytes(letter * 2**22)
        os.utime(folder / "vectors", (0, 0))
        assert digests.digest(folder) == digests.digest(folder) == sha256(folder)
    assert len(reads) == 2
