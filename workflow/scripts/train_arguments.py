from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run
from bioglean.neural.training.run import run_of

with job(snakemake):
    from bioglean.models.diffusion.training import train_arguments
    from bioglean.models.events.settings import Arguments

    params, (corpus, encoder), out = snakemake.params, map(Path, snakemake.input), Path(snakemake.output[0])
    run = run_of(snakemake, parse_run(snakemake.wildcards.run)[0])
    train_arguments(corpus, encoder, out, Arguments(**params.settings), params.mask_entities, run)
