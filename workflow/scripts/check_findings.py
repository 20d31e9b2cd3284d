from pathlib import Path

from bioglean.extraction.merge import check_complete
from bioglean.jobs.job import job

with job(snakemake):
    check_complete(Path(snakemake.input.skipped), Path(snakemake.output[0]))
