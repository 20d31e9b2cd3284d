from pathlib import Path

from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.models.relations.timing import time_models

    params = snakemake.params
    models = dict(zip(params.names, map(Path, snakemake.input.models), strict=True))
    time_models(models, Path(snakemake.input.corpus), params.fold, params.device, Path(snakemake.output[0]))
