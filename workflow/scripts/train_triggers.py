from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run
from bioglean.neural.training.run import run_of

with job(snakemake):
    from bioglean.models.diffusion.training import train_triggers
    from bioglean.models.events.settings import Triggers

    params, (corpus, encoder), out = snakemake.params, map(Path, snakemake.input), Path(snakemake.output[0])
    run = run_of(snakemake, parse_run(snakemake.wildcards.run)[0])
    train_triggers(corpus, encoder, out, Triggers(**params.settings), params.mask_entities, params.single_label, run)
