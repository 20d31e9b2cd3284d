from pathlib import Path

from bioglean.embeddings.charlm.settings import CharLM
from bioglean.embeddings.charlm.train import train_charlm
from bioglean.job import job
from bioglean.runs import checkpoint_folder
from bioglean.training.run import resumable

params = snakemake.params
settings = CharLM.model_validate(params.settings)
start = Path(snakemake.input.start) if snakemake.input.start else None
out = Path(snakemake.output[0])
with (
    job(snakemake.log[0]),
    resumable(checkpoint_folder(out), settings.seed, params.device, dict(params), snakemake.input) as run,
):
    train_charlm(Path(snakemake.input.text), snakemake.wildcards.direction, settings, run, out, start)
