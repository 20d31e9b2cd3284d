from pathlib import Path

from bioglean.jobs.job import job
from bioglean.report.text_runs import score_end_to_end

with job(snakemake):
    names, (corpus, predictions) = snakemake.wildcards, map(Path, snakemake.input)
    score_end_to_end(corpus, names.model, names.run, predictions.stem, predictions, Path(snakemake.output[0]))
