from pathlib import Path

from bioglean.corpora.literature.local import collect
from bioglean.jobs.job import job

with job(snakemake):
    collect(list(map(Path, snakemake.params.files)), Path(snakemake.output[0]), snakemake.params.limit)
