from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run
from bioglean.neural.training.run import run_of

with job(snakemake):
    from bioglean.models.bilstm.network import train_bilstm
    from bioglean.models.relations.data import TrainingData
    from bioglean.models.relations.settings import Bilstm

    inputs, params, (seed, fold) = snakemake.input, snakemake.params, parse_run(snakemake.wildcards.run)
    data = TrainingData.load(Path(inputs.corpus), params.selection, fold)
    run, out = run_of(snakemake, seed), Path(snakemake.output[0])
    embedders = {Path(folder).name: Path(folder) for folder in inputs.embedders}
    train_bilstm(data, embedders, list(map(Path, inputs.caches)), Bilstm(**params.settings), run, out)
