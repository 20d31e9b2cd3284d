from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run
from bioglean.neural.training.run import run_of

with job(snakemake):
    from bioglean.models.finetuned.network import finetune
    from bioglean.models.relations.data import TrainingData
    from bioglean.models.relations.settings import Finetuned

    inputs, params, (seed, fold) = snakemake.input, snakemake.params, parse_run(snakemake.wildcards.run)
    data = TrainingData.load(Path(inputs.corpus), params.selection, fold)
    run, out = run_of(snakemake, seed), Path(snakemake.output[0])
    finetune(data, Path(inputs.encoder), Finetuned(**params.settings), run, out)
