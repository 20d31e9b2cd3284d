"""The report's section on the data, code and config behind it."""

import platform
from collections import defaultdict
from collections.abc import Sequence
from importlib.metadata import version

import yaml

from bioglean.report.blocks import Cell, Listing, Section, Table, label
from bioglean.report.facts import Facts, Training
from bioglean.report.tables import corpus_name

_PACKAGES = ("bioglean", "snakemake", "torch", "transformers", "flair", "gensim", "scikit-learn", "numpy")


def provenance_section(facts: Facts) -> Section:
    hashes = [[label(corpus_name(name)), Cell(found["sha256"], "hash")] for name, found in facts.statistics.items()]
    versions = {"python": platform.python_version()} | {package: version(package) for package in _PACKAGES}
    config = yaml.safe_dump(dict(facts.config), sort_keys=False, allow_unicode=True)
    tables = [
        Table("Data hashes", ["Corpus", "SHA-256"], hashes, "Of each corpus's prepared documents.jsonl."),
        trainings_table(facts.trainings),
        Table(
            "Package versions",
            ["Package", "Version"],
            [[label(package), Cell(number)] for package, number in versions.items()],
            "Those installed when this page was made.",
        ),
    ]
    note = "With every default filled in, less what only concerns the machine, and any login or query in an address."
    blocks = [table for table in tables if table.rows]
    return Section("Provenance", "What these results were made from.", [*blocks, Listing("Config", config, note)])


def trainings_table(trainings: Sequence[Training]) -> Table:
    runs: dict[tuple[str, ...], int] = defaultdict(int)
    for training in trainings:
        name = f"{training.model}: {training.stage}" if training.stage else training.model
        runs[corpus_name(training.corpus), name, training.provenance["bioglean"], training.provenance["code"]] += 1
    rows = [
        [label(corpus), label(model), Cell(f"{count}"), Cell(release), Cell(code, "hash")]
        for (corpus, model, release, code), count in runs.items()
    ]
    note = "Each model's model.json also holds its settings and the hash of every input."
    return Table("Trained models", ["Corpus", "Model", "Runs", "bioglean", "Hash of the code"], rows, note)
