from pathlib import Path

from bioglean.jobs.job import job
from bioglean.jobs.runs import parse_run

with job(snakemake):
    from bioglean.models.relations.predict import predict_splits

    predict_splits(
        Path(snakemake.input.model),
        [Path(folder) for folder in snakemake.input.caches],
        Path(snakemake.input.corpus),
        parse_run(snakemake.wildcards.run)[1],
        snakemake.params.device,
        {split: Path(path) for split, path in snakemake.output.items()},
    )
