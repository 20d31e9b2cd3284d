from pathlib import Path

from bioglean.job import job
from bioglean.runs import parse_run

with job(snakemake):
    from bioglean.relations.predict import predict_splits

    predict_splits(
        Path(snakemake.input.model),
        [Path(folder) for folder in snakemake.input.caches],
        Path(snakemake.input.corpus),
        parse_run(snakemake.wildcards.run)[1],
        snakemake.params.device,
        {split: Path(path) for split, path in snakemake.output.items()},
    )
