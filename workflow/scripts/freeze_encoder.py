from pathlib import Path

from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.embeddings.transformer import freeze_encoder

    freeze_encoder(Path(snakemake.input[0]), snakemake.params.layers, Path(snakemake.output[0]))
