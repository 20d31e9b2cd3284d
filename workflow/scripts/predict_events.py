from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run

with job(snakemake):
    from bioglean.models.events.prediction import predict_split

    corpus, model = map(Path, snakemake.input)
    split, steps = snakemake.wildcards.split, int(snakemake.wildcards.get("steps", 0)) or None
    fold = parse_run(snakemake.wildcards.run)[1]
    predict_split(model, corpus, split, steps, snakemake.params.device, Path(snakemake.output[0]), fold)
