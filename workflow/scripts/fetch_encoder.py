from pathlib import Path

from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.neural.encoder import fetch_encoder

    fetch_encoder(snakemake.params.name, Path(snakemake.output[0]))
