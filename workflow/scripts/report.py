from pathlib import Path

from bioglean.jobs.job import job
from bioglean.report.page import write_report

with job(snakemake):
    write_report(dict(snakemake.input.items()), snakemake.params.config, Path(snakemake.output[0]))
