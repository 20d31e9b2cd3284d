from pathlib import Path

from bioglean.jobs.extraction.bundle import fetch_bundle
from bioglean.jobs.job import job
from bioglean.paths import READY

with job(snakemake):
    fetch_bundle(READY, Path(snakemake.output[0]))
