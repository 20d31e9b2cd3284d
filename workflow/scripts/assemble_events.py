from pathlib import Path

from bioglean.events.assembly import assemble
from bioglean.job import job

with job(snakemake.log[0]):
    corpus, triggers, arguments = map(Path, snakemake.input)
    assemble(
        corpus, triggers, arguments, Path(snakemake.output[0]), snakemake.params.thresholds, snakemake.params.device
    )
