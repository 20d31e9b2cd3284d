from pathlib import Path

from bioglean.entities.prediction import tag_splits
from bioglean.job import job
from bioglean.runs import parse_run

with job(snakemake):
    params, (corpus, model), out = snakemake.params, map(Path, snakemake.input), Path(snakemake.output[0])
    tag_splits(model, corpus, params.splits, parse_run(snakemake.wildcards.run)[1], params.device, out)
