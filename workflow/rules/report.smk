rule score_relations:
    """Score one relation run on each split that has gold."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        predictions=lambda wildcards: [
            f"{OUT}/predictions/{wildcards.corpus}/{wildcards.model}/{wildcards.run}/{split}.jsonl"
            for split in scored_splits(wildcards)
        ],
    output:
        f"{OUT}/scores/{{corpus}}/{{model}}/{{run}}.json",
    log:
        f"{OUT}/logs/scores/{{corpus}}/{{model}}/{{run}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        settings=EXAMPLES,
        code=code("score_relations.py"),
    script:
        "../scripts/score_relations.py"


rule score_events:
    """Score one event run's triggers and events on one split, at one number of steps."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        predictions=f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/{{split}}-steps{{steps}}",
    output:
        f"{OUT}/scores/{{corpus}}/{{model}}/{{run}}/{{split}}-steps{{steps}}.json",
    log:
        f"{OUT}/logs/scores/{{corpus}}/{{model}}/{{run}}/{{split}}-steps{{steps}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        settings=EXAMPLES,
        code=code("score_events.py"),
    script:
        "../scripts/score_events.py"


rule metrics:
    """Gather every scoring into one table."""
    input:
        score_records,
    output:
        report(f"{OUT}/{{scope}}metrics.tsv", caption="../report/metrics.rst", category="Results"),
    log:
        f"{OUT}/logs/{{scope}}metrics.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        code=code("metrics.py"),
    script:
        "../scripts/metrics.py"


rule report_page:
    """Set this run's results beside the papers', on one self-contained page."""
    input:
        unpack(report_inputs),
    output:
        report(f"{OUT}/{{scope}}report.html", caption="../report/report.rst", category="Results"),
    log:
        f"{OUT}/logs/{{scope}}report.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        config=shown_config(CONFIG.model_dump(mode="json")),
        code=code("report.py"),
        templates=sha256(package_files("bioglean.report") / "templates"),
    script:
        "../scripts/report.py"
