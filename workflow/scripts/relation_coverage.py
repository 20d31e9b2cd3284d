from pathlib import Path

from bioglean.jobs.job import job
from bioglean.models.relations.inventory import write_coverage

with job(snakemake):
    write_coverage(Path(snakemake.input.corpus), snakemake.params.splits, Path(snakemake.output[0]))
