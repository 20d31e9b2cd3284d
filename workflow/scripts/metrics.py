from pathlib import Path

from bioglean.jobs.job import job
from bioglean.report.metrics import write_metrics

with job(snakemake):
    write_metrics(snakemake.input, Path(snakemake.output[0]))
