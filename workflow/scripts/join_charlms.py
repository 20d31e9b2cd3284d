from pathlib import Path

from bioglean.embeddings.charlm.embedder import join_directions
from bioglean.job import job

with job(snakemake.log[0]):
    join_directions(Path(snakemake.input.forward), Path(snakemake.input.backward), Path(snakemake.output[0]))
