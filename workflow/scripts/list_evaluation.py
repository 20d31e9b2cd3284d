from pathlib import Path

from bioglean.corpora.splits import load_all
from bioglean.files import write_json
from bioglean.jobs.job import job

with job(snakemake):
    write_json(Path(snakemake.output[0]), [(each.id, each.text) for each in load_all(snakemake.input[0])])
