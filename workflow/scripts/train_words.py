from pathlib import Path

from bioglean.embeddings.settings import Words
from bioglean.embeddings.word2vec import train_word_vectors
from bioglean.job import job
from bioglean.runs import checkpoint_folder
from bioglean.training.run import resumable

settings, out = Words.model_validate(snakemake.params.settings), Path(snakemake.output[0])
with (
    job(snakemake.log[0]),
    resumable(checkpoint_folder(out), settings.seed, "cpu", dict(snakemake.params), snakemake.input) as run,
):
    train_word_vectors(Path(snakemake.input[0]), settings, run, out)
