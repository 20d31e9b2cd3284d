from pathlib import Path

from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.embeddings.elmo.convert import convert_elmo

    options, weights = map(Path, snakemake.params.files)
    convert_elmo(options, weights, snakemake.params.layers, Path(snakemake.output[0]))
