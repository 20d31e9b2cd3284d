from pathlib import Path

from bioglean.embeddings.charlm.interchange import import_flair
from bioglean.job import job

with job(snakemake.log[0]):
    import_flair(Path(snakemake.input[0]), snakemake.wildcards.direction, Path(snakemake.output[0]))
