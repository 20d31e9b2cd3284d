from pathlib import Path

from bioglean.jobs.job import job
from bioglean.models.diffusion.grid import rank_trials

with job(snakemake):
    rank_trials([Path(trial) for trial in snakemake.input], Path(snakemake.output[0]))
