from pathlib import Path

from bioglean.job import job

with job(snakemake):
    from bioglean.encoder import fetch_encoder

    fetch_encoder(snakemake.params.name, Path(snakemake.output[0]))
