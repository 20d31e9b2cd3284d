from pathlib import Path

from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.embeddings.charlm.embedder import join_directions

    join_directions(Path(snakemake.input.forward), Path(snakemake.input.backward), Path(snakemake.output[0]))
