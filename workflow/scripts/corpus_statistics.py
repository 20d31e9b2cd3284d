from bioglean.corpora.statistics import write_statistics
from bioglean.job import job

with job(snakemake.log[0]):
    write_statistics(snakemake.input[0], snakemake.output[0])
