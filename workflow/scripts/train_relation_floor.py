from pathlib import Path

from bioglean.job import job
from bioglean.runs import parse_run
from bioglean.training.run import run_of

with job(snakemake):
    from bioglean.relations.data import TrainingData
    from bioglean.relations.floors import train_floor

    inputs, params, (seed, fold) = snakemake.input, snakemake.params, parse_run(snakemake.wildcards.run)
    data = TrainingData.load(Path(inputs.corpus), params.selection, fold)
    run, out = run_of(snakemake, seed), Path(snakemake.output[0])
    train_floor(snakemake.wildcards.model, data, params.settings, run, out)
