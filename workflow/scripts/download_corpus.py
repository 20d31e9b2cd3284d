from bioglean.corpora.download import download_corpus
from bioglean.jobs.job import job

with job(snakemake):
    download_corpus(snakemake.wildcards.corpus, snakemake.output[0], snakemake.params.mirror)
