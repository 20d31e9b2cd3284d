from bioglean.corpora.literature import plan as literature_plan
from bioglean.corpora.registry import CORPORA

LITERATURE = CONFIG.literature.sources
LOCAL_TEXT = literature_plan.local_files(CONFIG.literature, CONFIG.mirror)
TEXT_SHARDS = {
    source: [f"{OUT}/literature/records/{name}" for name in names]
    for source, names in literature_plan.shard_names(CONFIG.literature, CONFIG.mirror).items()
}


def literature_shard(source, index=0):
    settings = LITERATURE[source].model_dump(mode="json", include={"url", "limit"})
    return {"source": source, "index": int(index), "count": len(TEXT_SHARDS[source]), **settings}


def evaluation_lists(wildcards):
    """Checksums pin a published corpus's wording, so preparing it again is no reason to repeat the pretraining."""
    names = sorted({*CONFIG.relations.corpora, *CONFIG.events.corpora})
    paths = {name: f"{OUT}/literature/evaluation/{name}.json" for name in names}
    return [path if CORPORA[name].demo else ancient(path) for name, path in paths.items()]


rule collect_text:
    """Read a source of pretraining text that is already on disk."""
    input:
        lambda wildcards: LOCAL_TEXT[wildcards.source],
    output:
        directory(f"{OUT}/literature/records/{{source}}"),
    log:
        f"{OUT}/logs/literature/records/{{source}}.log",
    wildcard_constraints:
        source="files|demo|sample",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=240,
    params:
        code=code("collect_text.py"),
        limit=lambda wildcards: LITERATURE[wildcards.source].limit,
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
    threads: 1
    resources:
        mem_mb=500,
        runtime=1440,
    params:
        code=code("download_pubmed.py"),
        shard=lambda wildcards: literature_shard(wildcards.source, wildcards.index),
        checkpoints=f"{OUT}/checkpoints/literature/{{source}}-{{index}}",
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
    threads: 1
    resources:
        mem_mb=1000,
        runtime=2880,
    params:
        code=code("download_pmc.py"),
        shard=lambda wildcards: literature_shard("pmc", wildcards.index),
        licenses=lambda wildcards: LITERATURE["pmc"].licenses,
        checkpoints=f"{OUT}/checkpoints/literature/pmc-{{index}}",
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
    threads: 1
    resources:
        mem_mb=500,
        runtime=240,
    params:
        code=code("download_chemrxiv.py"),
        shard=lambda wildcards: literature_shard("chemrxiv"),
        checkpoints=f"{OUT}/checkpoints/literature/chemrxiv",
    script:
        "../scripts/download_chemrxiv.py"


rule list_evaluation:
    """List the id and text of every document of a corpus, to keep them out of the pretraining text."""
    input:
        f"{OUT}/corpora/{{corpus}}",
    output:
        f"{OUT}/literature/evaluation/{{corpus}}.json",
    log:
        f"{OUT}/logs/literature/evaluation/{{corpus}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=10,
    params:
        code=code("list_evaluation.py"),
    script:
        "../scripts/list_evaluation.py"


rule merge_literature:
    """Drop duplicate, withdrawn and evaluation papers, and shuffle the rest into the shards of the pretraining text."""
    input:
        records=[folder for folders in TEXT_SHARDS.values() for folder in folders],
        evaluation=evaluation_lists,
    output:
        directory(f"{OUT}/literature/text"),
    log:
        f"{OUT}/logs/literature/text.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=literature_plan.merge_megabytes(CONFIG.literature),
        runtime=1440,
    params:
        code=code("merge_literature.py"),
        sources=TEXT_SHARDS,
    script:
        "../scripts/merge_literature.py"
