from pathlib import Path

from bioglean.jobs.calls import run_of
from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.embeddings.settings import Words
    from bioglean.embeddings.word2vec import train_word_vectors

    settings, out = Words.model_validate(snakemake.params.settings), Path(snakemake.output[0])
    train_word_vectors(Path(snakemake.input[0]), settings, run_of(snakemake, settings.seed), out)
