from pathlib import Path

from bioglean.jobs.job import job
from bioglean.report.event_runs import score_event_run

with job(snakemake):
    score_event_run(
        Path(snakemake.input.corpus),
        snakemake.wildcards.model,
        snakemake.wildcards.run,
        Path(snakemake.input.predictions),
        snakemake.params.settings["examples"],
        snakemake.params.settings["seed"],
        Path(snakemake.output[0]),
    )
