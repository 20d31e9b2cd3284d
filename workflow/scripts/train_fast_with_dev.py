from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run
from bioglean.neural.training.run import run_of

with job(snakemake):
    from bioglean.models.fast.training import train_further
    from bioglean.neural.training.settings import Training

    params, (corpus, model), out = snakemake.params, map(Path, snakemake.input), Path(snakemake.output[0])
    run = run_of(snakemake, parse_run(snakemake.wildcards.run)[0])
    train_further(corpus, params.selection, model, Training(**params.settings), run, out)
