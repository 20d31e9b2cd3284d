from pathlib import Path

from bioglean.job import job
from bioglean.runs import parse_run
from bioglean.training.run import run_of

with job(snakemake):
    from bioglean.events.settings import Triggers
    from bioglean.events.training import train_triggers

    params, (corpus, encoder), out = snakemake.params, map(Path, snakemake.input), Path(snakemake.output[0])
    run = run_of(snakemake, parse_run(snakemake.wildcards.run)[0])
    train_triggers(corpus, encoder, out, Triggers(**params.settings), params.mask_entities, params.single_label, run)
