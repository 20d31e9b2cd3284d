from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run
from bioglean.neural.training.run import run_of

with job(snakemake):
    from bioglean.models.tagger.settings import Network
    from bioglean.models.tagger.training import train_tagger

    params, (corpus, encoder), out = snakemake.params, map(Path, snakemake.input), Path(snakemake.output[0])
    run = run_of(snakemake, parse_run(snakemake.wildcards.run)[0])
    train_tagger(corpus, params.selection, encoder, Network(**params.settings), run, out)
