from bioglean.corpora.statistics import write_statistics
from bioglean.jobs.job import job

with job(snakemake):
    write_statistics(snakemake.input[0], snakemake.output[0])
