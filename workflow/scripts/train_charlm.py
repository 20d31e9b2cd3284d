from pathlib import Path

from bioglean.jobs.calls import run_of
from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.embeddings.charlm.settings import CharLM
    from bioglean.embeddings.charlm.train import train_charlm

    settings, out = CharLM.model_validate(snakemake.params.settings), Path(snakemake.output[0])
    text, start = Path(snakemake.input.text), Path(snakemake.input.start) if snakemake.input.start else None
    train_charlm(text, snakemake.wildcards.direction, settings, run_of(snakemake, settings.seed), out, start)
