from pathlib import Path

from bioglean.jobs.job import job
from bioglean.models.relations.inventory import write_sentences

with job(snakemake):
    params = snakemake.params
    write_sentences(Path(snakemake.input.corpus), params.splits, params.tags, Path(snakemake.output[0]))
