from pathlib import Path

from bioglean.corpora.literature.chemrxiv import download_chemrxiv
from bioglean.corpora.literature.shard import Shard
from bioglean.job import job

with job(snakemake.log[0]):
    shard = Shard(**snakemake.params.shard, code=snakemake.params.code)
    download_chemrxiv(shard, Path(snakemake.params.checkpoints), Path(snakemake.output[0]))
