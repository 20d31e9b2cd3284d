from pathlib import Path

from bioglean.corpora.own import prepare_own
from bioglean.corpora.settings import OwnCorpus
from bioglean.jobs.job import job

with job(snakemake):
    settings = OwnCorpus(path=snakemake.params.source, **snakemake.params.settings)
    prepare_own(settings, Path(snakemake.output[0]))
