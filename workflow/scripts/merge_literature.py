from pathlib import Path

from bioglean.corpora.literature.merge import merge
from bioglean.files import read_json
from bioglean.jobs.job import job

with job(snakemake):
    evaluation = (pair for path in snakemake.input.evaluation for pair in read_json(Path(path)))
    sources = {name: snakemake.input[name] for name in snakemake.params.sources}
    merge(sources, evaluation, Path(snakemake.output[0]))
