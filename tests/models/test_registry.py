import subprocess
import sys

import pytest

from bioglean.errors import InputError
from bioglean.jobs.fingerprint import fingerprint
from bioglean.models.registry import MODELS, load, spec_of
from bioglean.neural.manifest import write_manifest
from bioglean.paths import READY


@pytest.mark.parametrize(
    ("manifest", "name"),
    [
        *(({"kind": "relations", "method": m}, m) for m in ("fast", "bilstm", "finetuned", "svm", "always-positive")),
        ({"kind": "events"}, "diffusion"),
        ({"kind": "events", "architecture": "refine"}, "refine"),
        ({"kind": "entities"}, "tagger"),
    ],
)
def test_the_manifests_of_the_first_releases_are_known(manifest, name):
    assert spec_of(manifest).name == name


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("static", {}, "not a relation model, an event model or a tagger: its kind is 'static'"),
        ("events", {"method": "later"}, "unknown method 'later'"),
        ("relations", {"method": "always-positive"}, "model.json: it lacks labels"),
    ],
)
def test_another_folder_is_refused(tmp_path, kind, fields, message):
    write_manifest(tmp_path, kind, **fields)
    with pytest.raises(InputError, match=message):
        load(tmp_path)


def test_exported_models_load_without_pytorch():
    loads = "; ".join(f"load(Path({str(READY / part)!r}), 'cpu')" for part in ("tagger", "model"))
    code = (
        f"import sys; from pathlib import Path; from bioglean.models.registry import load; {loads}; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "onnxruntime" in modules
    assert "torch" not in modules


def test_the_code_of_a_models_jobs_is_its_own_folder_and_no_others(tmp_path):
    def hashes(root):
        jobs = "bioglean.jobs.predict:predict_relations"
        return {spec: [fingerprint(spec.train, root=root), fingerprint(jobs, spec.load, root=root)] for spec in MODELS}

    source = READY.parents[1]
    before = hashes(source)
    for folder in {spec.__module__.split(".")[2] for spec in MODELS}:
        for path in source.glob("bioglean/**/*.py"):
            copy = tmp_path / folder / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(path.read_bytes() + b"\nCHANGED = True\n" * (path.parent.name == folder))
        for spec, after in hashes(tmp_path / folder).items():
            changed = [old != new for old, new in zip(before[spec], after, strict=True)]
            assert changed == [f".{folder}." in spec.__module__] * 2, (folder, spec.name)
