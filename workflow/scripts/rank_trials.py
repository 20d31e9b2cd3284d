from pathlib import Path

from bioglean.events.grid import rank_trials
from bioglean.job import job

with job(snakemake):
    rank_trials([Path(trial) for trial in snakemake.input], Path(snakemake.output[0]))
