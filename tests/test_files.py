import hashlib

import pytest

from bioglean.errors import InputError
from bioglean.files import atomic, atomic_folder, sha256
from bioglean.manifest import read_manifest


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic(tmp_path / "out") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_a_folder_is_replaced_whole(tmp_path):
    for name in ("first", "second"):
        with atomic_folder(tmp_path / "out") as draft:
            (draft / name).touch()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["out", "second"]


def test_a_folders_hash_is_that_of_its_checksum_list(tmp_path):
    (tmp_path / "a").write_text("x")
    (tmp_path / ".snakemake_timestamp").touch()
    listing = f"{hashlib.sha256(b'x').hexdigest()}  a\n"
    assert sha256(tmp_path) == hashlib.sha256(listing.encode()).hexdigest()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "not valid JSON"), ("[]", "not a bioglean model"), ('{"version": 2, "kind": "x"}', "a later bioglean")],
)
def test_a_bad_manifest_is_refused(tmp_path, text, cause):
    (tmp_path / "model.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_manifest(tmp_path)
