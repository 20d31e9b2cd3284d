from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run
from bioglean.neural.training.run import run_of

with job(snakemake):
    from bioglean.models.diffusion.assembly import assemble

    corpus, triggers, arguments = map(Path, snakemake.input)
    run = run_of(snakemake, parse_run(snakemake.wildcards.run)[0])
    assemble(corpus, triggers, arguments, Path(snakemake.output[0]), snakemake.params.thresholds, run)
