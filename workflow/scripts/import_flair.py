from pathlib import Path

from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.embeddings.charlm.interchange import import_flair

    import_flair(Path(snakemake.params.files[0]), snakemake.wildcards.direction, Path(snakemake.output[0]))
