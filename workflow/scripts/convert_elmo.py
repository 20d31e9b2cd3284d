from pathlib import Path

from bioglean.embeddings.elmo.convert import convert_elmo
from bioglean.job import job

with job(snakemake.log[0]):
    options, weights = Path(snakemake.input.options), Path(snakemake.input.weights)
    convert_elmo(options, weights, snakemake.params.layers, Path(snakemake.output[0]))
