from pathlib import Path

from bioglean.job import job
from bioglean.relations.data import TrainingData
from bioglean.relations.floors import train_floor
from bioglean.runs import checkpoint_folder, parse_run
from bioglean.training.run import resumable

inputs, params = snakemake.input, snakemake.params
seed, fold = parse_run(snakemake.wildcards.run)
out = Path(snakemake.output[0])
with job(snakemake.log[0]), resumable(checkpoint_folder(out), seed, "cpu", dict(params), inputs) as run:
    data = TrainingData.load(Path(inputs.corpus), params.selection, fold)
    train_floor(snakemake.wildcards.model, data, params.settings, run, out)
