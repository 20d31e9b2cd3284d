from bioglean.corpora.prepare import prepare_corpus
from bioglean.jobs.job import job

with job(snakemake):
    prepare_corpus(snakemake.wildcards.corpus, snakemake.params.source, snakemake.output[0])
