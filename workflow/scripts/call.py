from bioglean.jobs.calls import call
from bioglean.jobs.job import job

with job(snakemake):
    call(snakemake)
