"""What 0.1.0 and 0.2.0 stored opens whole, and gives what it gave then.

`models.jsonl` has a line for each kind of folder, as that release's training wrote it: its JSON files, and the names
and shapes of its tensors, whose values are drawn here. `found` is what that release found with the drawn values.
A tagger of 0.2.0 runs from its export, which cannot be drawn: models/tagger/ tests the one that shipped then.
"""

import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

import bioglean

HERE = Path(__file__).parent
FOLDERS = [json.loads(line) for line in (HERE / "models.jsonl").read_text().splitlines()]


def drawn(name, shape, seed):
    """Legacy generators give the same numbers in every NumPy."""
    spread = 2 / np.sqrt(shape[-1]) if shape[1:] else 0.3
    values = np.random.RandomState(zlib.crc32(name.encode(), seed)).normal("Norm.weight" in name, spread, shape)
    return np.asarray(abs(values) if name == "idf" else values, np.float32)


def rebuild(files, encoder, folder, seed):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content == "the encoder's":
            shutil.copy(encoder / path.name, path)
        elif path.suffix == ".safetensors":
            save_file({tensor: drawn(tensor, shape, seed) for tensor, shape in content.items()}, path, {"format": "pt"})
        else:
            path.write_text(json.dumps(content))


def findings(model, stored):
    document = next(each for each in bioglean.read(HERE / "0.1.0.jsonl") if each.id == stored["document"]).unannotated()
    (found,) = model.extract([document])
    events = {
        f"{e.type} {e.trigger.start} {e.trigger.end} {' '.join(f'{a.role}:{a.ref}' for a in e.arguments)}": e.score
        for e in found.events
    }
    return events | {f"{r.type} {r.head} {r.tail}": r.score for r in found.relations}


@pytest.mark.parametrize("stored", FOLDERS, ids=lambda stored: f"{stored['release']}-{stored['name']}")
def test_a_model_folder_finds_what_it_found_then(stored, tiny_encoder, tmp_path):
    rebuild(stored["files"], tiny_encoder, tmp_path, stored["seed"])
    assert stored["found"]
    assert findings(bioglean.load(tmp_path, "cpu", plain=True), stored) == pytest.approx(stored["found"], abs=2e-3)


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_json_lines_come_back_byte_for_byte(release, tmp_path):
    bioglean.write(bioglean.read(HERE / f"{release}.jsonl"), tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == (HERE / f"{release}.jsonl").read_bytes()
