from pathlib import Path

from bioglean.job import job

with job(snakemake):
    from bioglean.events.prediction import predict_split

    corpus, model = map(Path, snakemake.input)
    split, steps = snakemake.wildcards.split, int(snakemake.wildcards.steps)
    predict_split(model, corpus, split, steps, snakemake.params.device, Path(snakemake.output[0]))
