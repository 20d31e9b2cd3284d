from pathlib import Path

from bioglean.events.settings import Triggers
from bioglean.events.training import train_triggers
from bioglean.job import job
from bioglean.runs import checkpoint_folder, parse_run
from bioglean.training.run import resumable

params, out, (seed, _) = snakemake.params, Path(snakemake.output[0]), parse_run(snakemake.wildcards.run)
with (
    job(snakemake.log[0]),
    resumable(checkpoint_folder(out), seed, params.device, dict(params), snakemake.input) as run,
):
    corpus, encoder = map(Path, snakemake.input)
    train_triggers(corpus, encoder, out, Triggers(**params.settings), params.mask_entities, params.single_label, run)
