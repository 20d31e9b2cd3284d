from pathlib import Path

from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.models.events.timing import time_models

    params = snakemake.params
    models = dict(zip(params.steps, map(Path, snakemake.input.models), strict=True))
    time_models(models, params.steps, Path(snakemake.input.corpus), params.device, Path(snakemake.output[0]))
