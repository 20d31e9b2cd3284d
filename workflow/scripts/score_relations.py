from pathlib import Path

from bioglean.jobs.job import job
from bioglean.report.relation_runs import score_relation_run

with job(snakemake):
    score_relation_run(
        Path(snakemake.input.corpus),
        snakemake.wildcards.model,
        snakemake.wildcards.run,
        snakemake.input.predictions,
        snakemake.params.settings["examples"],
        snakemake.params.settings["seed"],
        Path(snakemake.output[0]),
    )
