from pathlib import Path

from bioglean.jobs.job import job
from bioglean.models.diffusion.ceiling import write_ceilings

with job(snakemake):
    params = snakemake.params
    write_ceilings(Path(snakemake.input[0]), params.splits, params.mask_entities, Path(snakemake.output[0]))
