rule small_job:
    """Not a job itself: what the rules share that call one function of the library, and stay on the login node."""
    log:
        f"{OUT}/logs/small_job.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    script:
        "../scripts/call.py"


use rule small_job as download_corpus with:
    """Fetch a corpus's original files, or copy them from the mirror, and verify their checksums."""
    output:
        folder=directory(f"{OUT}/downloads/{{corpus}}"),
    log:
        f"{OUT}/logs/downloads/{{corpus}}.log",
    wildcard_constraints:
        corpus=any_of(name for name, corpus in CORPORA.items() if corpus.source and not corpus.demo),
    retries: 2
    localrule: True
    resources:
        mem_mb=500,
        runtime=30,
    params:
        **call("corpora.download:download_corpus"),
        name="{corpus}",
        published=lambda wildcards: CORPORA[wildcards.corpus].source.checksums,
        mirror=MIRROR,


use rule small_job as prepare_corpus with:
    """Read a corpus's original files into documents, and fix its splits."""
    input:
        unpack(corpus_inputs),
    output:
        out=directory(f"{OUT}/corpora/{{corpus}}"),
    log:
        f"{OUT}/logs/corpora/{{corpus}}.log",
    wildcard_constraints:
        corpus=any_of(name for name in CORPORA if name not in OWN),
    localrule: True
    params:
        **call("corpora.prepare:prepare_corpus", lambda wildcards: [CORPORA[wildcards.corpus].reader]),
        name="{corpus}",
        source=lambda wildcards, input: str(CORPORA[wildcards.corpus].demo or input.source),
        layout=corpus_layout,


rule prepare_own_corpus:
    """Read and check one of the user's corpora, and deal its documents into folds."""
    output:
        directory(f"{OUT}/corpora/{{corpus}}"),
    log:
        f"{OUT}/logs/corpora/{{corpus}}.log",
    wildcard_constraints:
        corpus=any_of(OWN),
    retries: 0
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=10,
    params:
        code=code("prepare_own_corpus.py"),
        source=lambda wildcards, output: str(OWN[wildcards.corpus].path),
        contents=lambda wildcards: contents([OWN[wildcards.corpus].path]),
        settings=lambda wildcards: OWN[wildcards.corpus].model_dump(mode="json", exclude={"path"}),
    script:
        "../scripts/prepare_own_corpus.py"


use rule small_job as hold_out with:
    """Copy a corpus for training, less the papers on which another corpus of the run is scored."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        others=lambda wildcards: below([f"corpora/{name}" for name in PLAN.held_out_of(wildcards.corpus)]),
    output:
        out=directory(f"{OUT}/training/{{corpus}}"),
    log:
        f"{OUT}/logs/training/{{corpus}}.log",
    localrule: True
    params:
        **call("corpora.held_out:hold_out_of"),


use rule small_job as corpus_statistics with:
    """Count the documents, sentences and annotations of each split."""
    input:
        folder=f"{OUT}/corpora/{{corpus}}",
    output:
        path=f"{OUT}/statistics/{{corpus}}.json",
    log:
        f"{OUT}/logs/statistics/{{corpus}}.log",
    localrule: True
    params:
        **call("corpora.statistics:write_statistics"),


use rule small_job as relation_coverage with:
    """Count the candidate pairs, and the gold relations that are among them."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
    output:
        out=f"{OUT}/coverage/{{corpus}}.json",
    log:
        f"{OUT}/logs/coverage/{{corpus}}.log",
    localrule: True
    params:
        **call("models.relations.inventory:write_coverage"),
        splits=relation_splits,
