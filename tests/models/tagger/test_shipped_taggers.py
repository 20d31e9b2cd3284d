"""The ready tagger, and that of 0.2.0."""

import subprocess

import numpy as np
import pytest
import yaml
from workflow_runner import ROOT

import bioglean
from bioglean.document import Document
from bioglean.files import visible_files
from bioglean.jobs.config import load_config
from bioglean.models.registry import load
from bioglean.models.tagger.network import load_network
from bioglean.models.tagger.reading import read
from bioglean.models.tagger.settings import Tagger
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.session import EXPORT, Session
from bioglean.paths import EXAMPLES, READY


def mentions(folder, text):
    (found,) = load(folder, "cpu").extract([Document("d", text)])
    return [f"{entity.type} {entity.text}" for entity in found.entities]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("JAK2 V617F", ["GENE JAK2", "VARIANT V617F"]),
        ("BRAFV600E melanoma", ["GENE BRAF", "VARIANT V600E", "DISEASE melanoma"]),
        ("rs334", ["VARIANT rs334"]),
        ("HeLa cells", ["CELL_LINE HeLa"]),
        ("mice", ["SPECIES mice"]),
        ("type 2 diabetes", ["DISEASE type 2 diabetes"]),
        ("Rats received deucravacitinib.", ["SPECIES Rats", "CHEMICAL deucravacitinib"]),
        ("Glutathione peroxidase was low.", ["CHEMICAL Glutathione", "GENE Glutathione peroxidase"]),
        ("The weather was fine, and we went to the park.", []),
    ],
)
def test_it_finds_what_curators_type(text, expected):
    assert mentions(READY / "tagger", text) == expected


def test_restored_from_its_export_it_reads_a_batch_as_the_export_reads_each_passage():
    documents = [*bioglean.read(EXAMPLES), Document("name", "HeLa"), Document("long", "Aspirin blocks COX-1. " * 200)]
    feeds = [feed for document in documents for feed, _ in read(document).feeds()]
    network = load_network(READY / "tagger", read_manifest(READY / "tagger"), "cpu")
    outputs = network.together(feeds), network.predict(feeds), list(map(Session(READY / "tagger" / EXPORT).run, feeds))
    together, alone, exported = (np.exp(np.concatenate(each)) for each in outputs)
    assert np.abs(together - alone).max() < 1e-4
    assert np.abs(together - exported).mean() < 1e-3


def test_it_is_small_and_has_the_settings_that_rebuild_it():
    assert sum(file.stat().st_size for file in visible_files(READY / "tagger")) <= 15_000_000
    unused = {"pretraining": {"encoder_learning_rate"}}
    configured = load_config(yaml.safe_load((ROOT / "config/ready.yaml").read_text())).entities
    manifest = read_manifest(READY / "tagger")
    assert configured.student.model_dump(mode="json").items() <= manifest["settings"].items()
    shipped = Tagger(**manifest["provenance"]["first"]["config"]["settings"])
    assert configured.tagger.model_dump(exclude=unused | {"teachers": unused}) == shipped.model_dump(
        exclude=unused | {"teachers": unused}
    )


def test_the_tagger_of_0_2_0_finds_what_it_found_then(tmp_path):
    for name in ("model.json", "int8.onnx.gz"):
        # The id of that release's folder in the repository's history.
        shown = subprocess.run(
            ["git", "show", f"29031f1799055a6a6450edd5f92a7c90349dbd24:{name}"], cwd=ROOT, capture_output=True
        )
        if shown.returncode:
            pytest.skip("this checkout lacks the history")
        (tmp_path / name).write_bytes(shown.stdout)
    text = (
        "Celecoxib, a sulfonamide, inhibits cyclooxygenase-2 (COX-2) in mice. "
        "Glutathione peroxidase and the 5-HT(2A) receptor were not affected by α-tocopherol."
    )
    assert mentions(tmp_path, text) == [
        *("CHEMICAL Celecoxib", "CHEMICAL sulfonamide", "GENE cyclooxygenase-2", "GENE COX-2", "CHEMICAL Glutathione"),
        *("GENE Glutathione peroxidase", "GENE 5-HT(2A)", "CHEMICAL α-tocopherol"),
    ]
