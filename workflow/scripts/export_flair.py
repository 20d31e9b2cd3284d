from pathlib import Path

from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.embeddings.charlm.interchange import export_flair

    export_flair(Path(snakemake.input[0]), Path(snakemake.output[0]))
