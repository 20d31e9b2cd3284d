from pathlib import Path

from bioglean.corpora.literature.pmc import download_pmc
from bioglean.corpora.literature.shard import Shard
from bioglean.jobs.job import job
from bioglean.jobs.runs import checkpoint_folder

out = Path(snakemake.output[0])
with job(snakemake):
    shard = Shard(**snakemake.params.shard, code=snakemake.params.code)
    download_pmc(shard, snakemake.params.licenses, checkpoint_folder(out), out)
