from pathlib import Path

from bioglean.jobs.job import job

with job(snakemake):
    from bioglean.embeddings.cache import read_sentences, write_cache
    from bioglean.embeddings.embedder import load_embedder

    embedder = load_embedder(Path(snakemake.input.embedding), snakemake.params.device)
    write_cache(embedder, read_sentences(Path(snakemake.input.sentences)), Path(snakemake.output[0]))
