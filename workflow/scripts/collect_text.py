from pathlib import Path

from bioglean.corpora.literature.local import collect
from bioglean.job import job

with job(snakemake.log[0]):
    collect([Path(path) for path in snakemake.input], Path(snakemake.output[0]), snakemake.params.limit)
