rule collect_text:
    """Read a source of pretraining text that is already on disk."""
    output:
        directory(f"{OUT}/literature/records/{{source}}"),
    log:
        f"{OUT}/logs/literature/records/{{source}}.log",
    wildcard_constraints:
        source="files|demo|sample",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500),
        runtime=minutes(240),
    params:
        code=code("collect_text.py"),
        limit=lambda wildcards: LITERATURE[wildcards.source].limit,
        files=lambda wildcards, output: list(map(str, LOCAL_TEXT[wildcards.source])),
        contents=lambda wildcards: contents(LOCAL_TEXT[wildcards.source]),
    script:
        "../scripts/collect_text.py"


rule download_pubmed:
    """Download one shard of the PubMed baseline's abstracts."""
    output:
        directory(f"{OUT}/literature/records/{{source}}-{{index}}"),
    log:
        f"{OUT}/logs/literature/records/{{source}}-{{index}}.log",
    wildcard_constraints:
        source="pubmed|sample",
        index=r"\d+",
    retries: 3
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=1440,
    params:
        code=code("download_pubmed.py"),
        shard=lambda wildcards: literature_shard(wildcards.source, wildcards.index),
    script:
        "../scripts/download_pubmed.py"


rule download_pmc:
    """Download one shard of PMC's open-access articles."""
    output:
        directory(f"{OUT}/literature/records/pmc-{{index}}"),
    log:
        f"{OUT}/logs/literature/records/pmc-{{index}}.log",
    wildcard_constraints:
        index=r"\d+",
    retries: 3
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=2880,
    params:
        code=code("download_pmc.py"),
        shard=lambda wildcards: literature_shard("pmc", wildcards.index),
        licenses=lambda wildcards: LITERATURE["pmc"].licenses,
    script:
        "../scripts/download_pmc.py"


rule download_chemrxiv:
    """Download ChemRxiv's abstracts. Crossref limits requests by address, so this is one job."""
    output:
        directory(f"{OUT}/literature/records/chemrxiv"),
    log:
        f"{OUT}/logs/literature/records/chemrxiv.log",
    retries: 3
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=240,
    params:
        code=code("download_chemrxiv.py"),
        shard=lambda wildcards: literature_shard("chemrxiv"),
    script:
        "../scripts/download_chemrxiv.py"


use rule small_job as list_evaluation with:
    """List the id and text of every document of a corpus, to keep them out of the pretraining text."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
    output:
        out=f"{OUT}/literature/evaluation/{{corpus}}.json",
    log:
        f"{OUT}/logs/literature/evaluation/{{corpus}}.log",
    localrule: True
    params:
        **call("corpora.held_out:list_papers"),


rule merge_literature:
    """Drop duplicate, withdrawn and evaluation papers, and shuffle the rest into the shards of the pretraining text."""
    input:
        **TEXT_SHARDS,
        evaluation=evaluation_lists,
    output:
        directory(f"{OUT}/literature/text"),
    log:
        f"{OUT}/logs/literature/text.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(literature_plan.merge_megabytes(CONFIG.literature)),
        runtime=minutes(1440),
    params:
        code=code("merge_literature.py"),
        sources=list(TEXT_SHARDS),
    script:
        "../scripts/merge_literature.py"
