from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run
from bioglean.models.tagger.prediction import tag_splits

with job(snakemake):
    params, (corpus, model), out = snakemake.params, map(Path, snakemake.input), Path(snakemake.output[0])
    tag_splits(model, corpus, params.splits, parse_run(snakemake.wildcards.run)[1], params.device, out)
