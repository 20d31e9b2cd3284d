from pathlib import Path

from bioglean.job import job
from bioglean.relations.inventory import write_sentences

with job(snakemake):
    params = snakemake.params
    write_sentences(Path(snakemake.input.corpus), params.splits, params.tags, Path(snakemake.output[0]))
