from pathlib import Path

from bioglean.embeddings.glove import convert_glove
from bioglean.jobs.job import job

with job(snakemake):
    convert_glove(Path(snakemake.params.files[0]), snakemake.params.member, Path(snakemake.output[0]))
