from pathlib import Path

from bioglean.job import job
from bioglean.runs import parse_run
from bioglean.training.run import run_of

with job(snakemake):
    from bioglean.relations.bilstm import train_bilstm
    from bioglean.relations.data import TrainingData
    from bioglean.relations.settings import Bilstm

    inputs, params, (seed, fold) = snakemake.input, snakemake.params, parse_run(snakemake.wildcards.run)
    data = TrainingData.load(Path(inputs.corpus), params.selection, fold)
    run, out = run_of(snakemake, seed), Path(snakemake.output[0])
    embedders = {Path(folder).name: Path(folder) for folder in inputs.embedders}
    train_bilstm(data, embedders, list(map(Path, inputs.caches)), Bilstm(**params.settings), run, out)
