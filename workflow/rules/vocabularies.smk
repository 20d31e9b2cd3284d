use rule small_job as vocabularies with:
    """Fetch the linker's vocabularies, or copy them from the mirror, and build their index."""
    output:
        out=directory(f"{OUT}/{{use}}vocabularies"),
    log:
        f"{OUT}/logs/{{use}}vocabularies.log",
    wildcard_constraints:
        use="(extract/)?",
    retries: 2
    localrule: True
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        **call("corpora.vocabularies.fetch:build_vocabularies"),
        mirror=lambda wildcards, output: str(DEMO) if toys(wildcards) else MIRROR(wildcards, output),
        toys=lambda wildcards: contents(toys(wildcards)),
