from pathlib import Path

from bioglean.events.prediction import predict_split
from bioglean.job import job

with job(snakemake.log[0]):
    corpus, model = map(Path, snakemake.input)
    split, steps = snakemake.wildcards.split, int(snakemake.wildcards.steps)
    predict_split(model, corpus, split, steps, snakemake.params.device, Path(snakemake.output[0]))
