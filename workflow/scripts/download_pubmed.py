from pathlib import Path

from bioglean.corpora.literature.pubmed import download_pubmed
from bioglean.corpora.literature.shard import Shard
from bioglean.jobs.job import job
from bioglean.jobs.runs import checkpoint_folder

out = Path(snakemake.output[0])
with job(snakemake):
    shard = Shard(**snakemake.params.shard, code=snakemake.params.code)
    download_pubmed(shard, checkpoint_folder(out), out)
