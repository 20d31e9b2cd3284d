from pathlib import Path

from bioglean.extraction.bundle import write_bundle
from bioglean.jobs.job import job

with job(snakemake):
    write_bundle(Path(snakemake.input.tagger), Path(snakemake.input.model), Path(snakemake.output[0]))
