from pathlib import Path

from bioglean.job import job
from bioglean.runs import parse_run
from bioglean.training.run import run_of

with job(snakemake):
    from bioglean.events.settings import Arguments
    from bioglean.events.training import train_arguments

    params, (corpus, encoder), out = snakemake.params, map(Path, snakemake.input), Path(snakemake.output[0])
    run = run_of(snakemake, parse_run(snakemake.wildcards.run)[0])
    train_arguments(corpus, encoder, out, Arguments(**params.settings), params.mask_entities, run)
