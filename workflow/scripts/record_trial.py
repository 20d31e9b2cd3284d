from pathlib import Path

from bioglean.events.grid import record_trial
from bioglean.job import job

with job(snakemake):
    record_trial(Path(snakemake.input[0]), Path(snakemake.output[0]))
