rule score_relations:
    """Score one relation run on each split that has gold."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        predictions=lambda wildcards: [
            f"{OUT}/predictions/{wildcards.corpus}/{wildcards.model}/{wildcards.run}/{split}.jsonl"
            for split in CORPORA[wildcards.corpus].scored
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
        score_records(),
    output:
        report(f"{OUT}/metrics.tsv", caption="../report/metrics.rst", category="Results"),
    log:
        f"{OUT}/logs/metrics.log",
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
        scores=score_records(),
        relation_models=model_folders(relation_runs()),
        event_models=model_folders(event_runs()),
        statistics=for_each_corpus("statistics", relation_runs() + event_runs()),
        coverage=for_each_corpus("coverage", relation_runs()),
        ceilings=for_each_corpus("ceilings", event_runs()),
        timing=[f"{OUT}/timing/{corpus}.json" for corpus in timed_corpora()],
        language_models=[f"{OUT}/charlm/forward", f"{OUT}/charlm/backward"] if reports_pretraining() else [],
        literature=[f"{OUT}/literature/text"] if reports_pretraining() else [],
    output:
        report(f"{OUT}/report.html", caption="../report/report.rst", category="Results"),
    log:
        f"{OUT}/logs/report.log",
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
