import hashlib
from contextlib import suppress
from pathlib import Path

import pytest

from bioglean.errors import InputError
from bioglean.files import atomic, atomic_folder, discard_drafts, sha256
from bioglean.neural.manifest import read_manifest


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


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named_even_when_a_library_wraps_the_error(tmp_path):
    import torch

    path, full = tmp_path / "state.pt", Path("/dev/full").open("wb", buffering=0)  # noqa: SIM115
    with full, pytest.raises(OSError, match="No space left") as error, atomic(path):
        torch.save(torch.zeros(9), full)
    assert error.value.filename == str(path)


def test_only_an_outputs_own_drafts_are_discarded(tmp_path):
    with atomic_folder(tmp_path / "seed10") as other, suppress(FileNotFoundError), atomic_folder(tmp_path / "seed1"):
        discard_drafts(tmp_path / "seed1")
        assert list(tmp_path.iterdir()) == [other.parents[1]]
    assert list(tmp_path.iterdir()) == [tmp_path / "seed10"]
