from pathlib import Path

from bioglean.embeddings.download import download_pretrained
from bioglean.jobs.job import job

with job(snakemake):
    download_pretrained(snakemake.params.address, Path(snakemake.output[0]), snakemake.params.mirror)
