from pathlib import Path

from bioglean.jobs.job import job
from bioglean.report.text_runs import score_tagger

with job(snakemake):
    corpus, tagged = map(Path, snakemake.input)
    score_tagger(corpus, snakemake.wildcards.run, tagged, snakemake.params.splits, Path(snakemake.output[0]))
