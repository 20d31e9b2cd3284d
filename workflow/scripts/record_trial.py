from pathlib import Path

from bioglean.jobs.job import job
from bioglean.models.diffusion.grid import record_trial

with job(snakemake):
    record_trial(Path(snakemake.input[0]), Path(snakemake.output[0]))
