rule time_relations:
    """Time the first run of every model on the test split, side by side and with no cache."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        models=timed_models,
    output:
        f"{OUT}/{{scope}}timing/{{corpus}}.json",
    log:
        f"{OUT}/logs/{{scope}}timing/{{corpus}}.log",
    wildcard_constraints:
        corpus=any_of(RELATION_CORPORA),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=memory(4000),
        runtime=minutes(240),
    params:
        code=code("time_relations.py"),
        names=lambda wildcards: relation_models(wildcards.scope, wildcards.corpus),
        fold=lambda wildcards: CORPORA[wildcards.corpus].folds[0],
        device=DEVICE,
    script:
        "../scripts/time_relations.py"


rule time_events:
    """Time the first run of every model on the development split, side by side."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        models=timed_models,
    output:
        f"{OUT}/{{scope}}timing/{{corpus}}.json",
    log:
        f"{OUT}/logs/{{scope}}timing/{{corpus}}.log",
    wildcard_constraints:
        corpus=any_of(name for name in CORPORA if name not in RELATION_CORPORA),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=memory(4000),
        runtime=minutes(60),
    params:
        code=code("time_events.py"),
        steps=timed_steps,
        device=DEVICE,
    script:
        "../scripts/time_events.py"
