from pathlib import Path

from bioglean.extraction.merge import merge_shards
from bioglean.jobs.job import job

with job(snakemake):
    merge_shards(list(map(Path, snakemake.input)), snakemake.params.min_score, *map(Path, snakemake.output))
