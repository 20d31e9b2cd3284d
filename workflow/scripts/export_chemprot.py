from bioglean.formats.annotations.jsonl import read_jsonl
from bioglean.formats.chemprot import write_predictions
from bioglean.jobs.job import job

with job(snakemake):
    write_predictions(read_jsonl(snakemake.input[0]), snakemake.output[0])
