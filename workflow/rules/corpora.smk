rule download_corpus:
    """Fetch a corpus's original files, or copy them from the mirror, and verify their checksums."""
    output:
        directory(f"{OUT}/downloads/{{corpus}}"),
    log:
        f"{OUT}/logs/downloads/{{corpus}}.log",
    wildcard_constraints:
        corpus="|".join(name for name, corpus in CORPORA.items() if not corpus.demo and name not in OWN),
    retries: 2
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=30,
    params:
        code=code("download_corpus.py"),
        mirror=MIRROR,
    script:
        "../scripts/download_corpus.py"


rule prepare_corpus:
    """Read a corpus's original files into documents, and fix its splits."""
    input:
        downloaded_corpus,
    output:
        directory(f"{OUT}/corpora/{{corpus}}"),
    log:
        f"{OUT}/logs/corpora/{{corpus}}.log",
    wildcard_constraints:
        corpus="|".join(name for name in CORPORA if name not in OWN),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1500,
        runtime=10,
    params:
        code=code("prepare_corpus.py"),
        source=original_folder,
        contents=demo_contents,
    script:
        "../scripts/prepare_corpus.py"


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
    threads: 1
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


rule corpus_statistics:
    """Count the documents, sentences and annotations of each split."""
    input:
        f"{OUT}/corpora/{{corpus}}",
    output:
        f"{OUT}/statistics/{{corpus}}.json",
    log:
        f"{OUT}/logs/statistics/{{corpus}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=code("corpus_statistics.py"),
    script:
        "../scripts/corpus_statistics.py"
