from pathlib import Path

from bioglean.embeddings.transformer import freeze_encoder
from bioglean.job import job

with job(snakemake.log[0]):
    freeze_encoder(Path(snakemake.input[0]), snakemake.params.layers, Path(snakemake.output[0]))
