"""The report's section on the data and code behind it."""

import platform
from importlib.metadata import version

import pandas as pd

from bioglean.report.blocks import Block, Cell, Section, Table
from bioglean.report.facts import Facts
from bioglean.report.tables import corpus_name

_PACKAGES = ("bioglean", "snakemake", "torch", "transformers", "flair", "gensim", "scikit-learn", "numpy")


def provenance_section(facts: Facts) -> Section:
    blocks: list[Block] = []
    if hashes := [(corpus_name(name), Cell(found["sha256"], "hash")) for name, found in facts.statistics.items()]:
        table = pd.DataFrame(hashes, columns=["Corpus", "SHA-256"])
        blocks.append(Table("Data hashes", table, "The hash of each corpus's prepared documents.jsonl."))
    if not facts.trainings.empty:
        runs = facts.trainings.groupby(["corpus", "name", "stage", "bioglean", "code"], sort=False).size()
        trained = [
            (corpus_name(corpus), f"{name}: {stage}" if stage else name, count, release, Cell(code, "hash"))
            for (corpus, name, stage, release, code), count in runs.items()
        ]
        table = pd.DataFrame(trained, columns=["Corpus", "Model", "Runs", "bioglean", "Hash of the code"])
        note = "Each model's model.json also holds its settings and the hash of every input."
        blocks.append(Table("Trained models", table, note, labels=2))
    versions = [("python", platform.python_version()), *((package, version(package)) for package in _PACKAGES)]
    table = pd.DataFrame(versions, columns=["Package", "Version"])
    blocks.append(Table("Package versions", table, "The versions that were installed when this page was made."))
    return Section("Provenance", "What these results were made from.", blocks)
