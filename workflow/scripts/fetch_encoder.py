from pathlib import Path

from bioglean.encoder import fetch_encoder
from bioglean.job import job

with job(snakemake.log[0]):
    fetch_encoder(snakemake.params.name, Path(snakemake.output[0]))
