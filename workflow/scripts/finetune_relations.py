from pathlib import Path

from bioglean.job import job
from bioglean.runs import parse_run
from bioglean.training.run import run_of

with job(snakemake):
    from bioglean.relations.data import TrainingData
    from bioglean.relations.finetuned import finetune
    from bioglean.relations.settings import Finetuned

    inputs, params, (seed, fold) = snakemake.input, snakemake.params, parse_run(snakemake.wildcards.run)
    data = TrainingData.load(Path(inputs.corpus), params.selection, fold)
    run, out = run_of(snakemake, seed), Path(snakemake.output[0])
    finetune(data, Path(inputs.encoder), Finetuned(**params.settings), run, out)
