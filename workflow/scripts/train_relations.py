from pathlib import Path

from bioglean.job import job
from bioglean.relations.bilstm import train_bilstm
from bioglean.relations.data import TrainingData
from bioglean.relations.settings import Bilstm
from bioglean.runs import checkpoint_folder, parse_run
from bioglean.training.run import resumable

inputs, params = snakemake.input, snakemake.params
seed, fold = parse_run(snakemake.wildcards.run)
out = Path(snakemake.output[0])
with job(snakemake.log[0]), resumable(checkpoint_folder(out), seed, params.device, dict(params), inputs) as run:
    train_bilstm(
        TrainingData.load(Path(inputs.corpus), params.selection, fold),
        {Path(folder).name: Path(folder) for folder in inputs.embedders},
        [Path(folder) for folder in inputs.caches],
        Bilstm(**params.settings),
        run,
        out,
    )
