use rule small_job as pack_ready with:
    """Pack the joint models and ChemProt's `fast-drugprot-with-dev`, or their students, as the ready model."""
    input:
        unpack(lambda wildcards: below(PLAN.ready(wildcards.large))),
    output:
        out=directory(f"{OUT}/ready{{large}}"),
    log:
        f"{OUT}/logs/ready{{large}}.log",
    wildcard_constraints:
        large="(_large)?",
    localrule: True
    params:
        **call("jobs.extraction.bundle:write_bundle"),


use rule small_job as fetch_ready with:
    """Copy the installed ready model, with the vocabulary that it loads by name."""
    output:
        out=directory(f"{OUT}/extract/ready"),
    log:
        f"{OUT}/logs/extract/ready.log",
    retries: 2
    localrule: True
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        **call("jobs.extraction.bundle:fetch_bundle"),
        bundle=untracked(str(READY)),
        contents=lambda wildcards: contents([READY]),


rule extract_shard:
    """Run the models on one input."""
    input:
        ready=f"{OUT}/extract/ready",
        vocabularies=extraction_vocabularies,
        trained=[str(model) for model in EXTRACT.models if model.is_relative_to(OUT)],
    output:
        directory(f"{OUT}/extract/shards/{{shard}}"),
    log:
        f"{OUT}/logs/extract/shards/{{shard}}.log",
    wildcard_constraints:
        shard=r"[\w-]+",
    conda:
        ENVIRONMENT
    resources:
        **on_gpu(lambda wildcards: int(EXTRACT.device == "cuda")),
        mem_mb=memory(2000 if EXTRACT.device == "cpu" else 8000),
        runtime=minutes(240),
    params:
        code=code("extract_shard.py", extraction_loads),
        source=lambda wildcards, output: str(SHARDS[wildcards.shard]),
        contents=shard_contents,
        device=EXTRACT.device,
        models=list(map(str, EXTRACT.models)),
        settings=EXTRACT.model_dump(mode="json", include=set(Shard.model_fields)),
    script:
        "../scripts/extract_shard.py"


rule merge_findings:
    """Join the shards' findings, and list what they skipped."""
    input:
        shards=[f"{OUT}/extract/shards/{shard}" for shard in SHARDS],
    output:
        **MERGED,
        skipped=f"{OUT}/extract/skipped.tsv",
    log:
        f"{OUT}/logs/extract/merge.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(2000),
        runtime=minutes(480),
    params:
        **call("jobs.extraction.merge:merge_shards"),
        min_score=EXTRACT.min_score,
    script:
        "../scripts/call.py"


rule add_findings:
    """Add the new shards to the database. It is their one writer, so it needs no lock between computers."""
    input:
        shards=[f"{OUT}/extract/shards/{shard}" for shard in SHARDS],
    output:
        added=f"{DATABASE}/workflow.txt",
    log:
        f"{OUT}/logs/extract/add.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(4000),
        runtime=minutes(480),
    params:
        **call("jobs.extraction.database:add_shards"),
    script:
        "../scripts/call.py"


use rule small_job as check_findings with:
    """Fail if a document was skipped. The merged findings and the database stay."""
    input:
        *MERGED.values(),
        f"{DATABASE}/workflow.txt",
        skipped=f"{OUT}/extract/skipped.tsv",
    output:
        out=f"{OUT}/extract/complete.txt",
    log:
        f"{OUT}/logs/extract/check.log",
    retries: 0
    localrule: True
    params:
        **call("jobs.extraction.merge:check_complete"),
