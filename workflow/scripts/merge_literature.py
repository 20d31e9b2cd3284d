from pathlib import Path

from bioglean.corpora.literature.merge import merge
from bioglean.files import read_json
from bioglean.job import job

with job(snakemake.log[0]):
    evaluation = (pair for path in snakemake.input.evaluation for pair in read_json(Path(path)))
    merge(snakemake.params.sources, evaluation, Path(snakemake.output[0]))
