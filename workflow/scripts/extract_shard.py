from pathlib import Path

from bioglean.jobs.extraction.settings import Shard
from bioglean.jobs.extraction.shards import extract_shard
from bioglean.jobs.job import job

with job(snakemake):
    params, ready, out = snakemake.params, Path(snakemake.input.ready), Path(snakemake.output[0])
    models, vocabularies = list(map(Path, params.models)), map(Path, snakemake.input.vocabularies)
    extract_shard(Path(params.source), models, ready, Shard(**params.settings), out, *vocabularies)
