from pathlib import Path

from bioglean.events.ceiling import write_ceilings
from bioglean.job import job

with job(snakemake):
    params = snakemake.params
    write_ceilings(Path(snakemake.input[0]), params.splits, params.mask_entities, Path(snakemake.output[0]))
