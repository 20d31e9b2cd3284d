from pathlib import Path

from bioglean.embeddings.settings import Words
from bioglean.embeddings.word2vec import train_word_vectors
from bioglean.job import job

with job(snakemake.log[0]):
    settings = Words.model_validate(snakemake.params.settings)
    train_word_vectors(Path(snakemake.input[0]), settings, Path(snakemake.output[0]))
