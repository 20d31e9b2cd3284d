"""The literature rules, run by Snakemake against the loopback server."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

from literature_server import PMIDS, prose

from bioglean.corpora.registry import CORPORA
from bioglean.files import read_json

SNAKEFILE = Path(__file__).parents[3] / "Snakefile"
TEXT = "results/demo/literature/text"


def snakemake(folder, config, *options):
    (folder / "given.json").write_text(json.dumps(config))
    command = [sys.executable, "-m", "snakemake", TEXT, "-s", SNAKEFILE, "--cores", "2", "--configfile", "given.json"]
    done = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_every_source_reaches_the_text_and_an_unrelated_setting_reruns_nothing(server, tmp_path):
    leaked = (CORPORA["demo-gad"].demo / "1/train.tsv").read_text(encoding="utf-8").split("\t")[0]
    leaked = leaked.replace("@GENE$", "APOB").replace("@DISEASE$", "gout")
    (tmp_path / "own.txt").write_text(f"Our own text.\n{leaked}\n{PMIDS[50]}\tOur copy.\n", encoding="utf-8")
    config = {
        "literature": server.config | {"files": {"paths": ["own.txt"]}, "demo": {"limit": 10}},
        "relations": {"corpora": ["demo-gad"]},
        "events": {"corpora": ["demo-ge11"]},
    }
    server.fail("pubmed31n0002.xml.gz.md5", 404)  # fails the job, which Snakemake then retries

    snakemake(tmp_path, config)

    summary = read_json(tmp_path / TEXT / "summary.json")
    assert summary["records"] == {"files": 2, "demo": 10, "pubmed": 85, "pmc": 20, "chemrxiv": 8}
    assert summary["dropped"] == {
        "deleted": 1,
        "duplicate id": 1,
        "evaluation text": 1,
        "no abstract": 2,
        "no licence": 1,
        "older version": 2,
        "over the limit": 140,
        "retracted": 4,
    }
    text = "".join(gzip.decompress(path.read_bytes()).decode() for path in (tmp_path / TEXT).glob("*.gz"))
    assert f"Study {PMIDS[4]}. {prose(PMIDS[4])}" in text.splitlines()
    assert len(text.replace("\n", "")) == summary["characters"]
    assert "Nothing to be done" in snakemake(tmp_path, config | {"seeds": [7]}, "--dry-run")
