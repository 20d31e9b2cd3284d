from pathlib import Path

from bioglean.embeddings.charlm.interchange import export_flair
from bioglean.job import job

with job(snakemake.log[0]):
    export_flair(Path(snakemake.input[0]), Path(snakemake.output[0]))
