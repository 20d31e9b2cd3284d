wildcard_constraints:
    text="(end-to-end/)?",
    steps=r"(-steps[1-9]\d*)?",


rule predict:
    """Predict one split with one run of any model: among the given entities, or end to end among the tagger's."""
    input:
        unpack(inputs_of(PLAN.predict)),
    output:
        out=f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/{{text}}{{split}}.jsonl",
    log:
        f"{OUT}/logs/predictions/{{corpus}}/{{model}}/{{run}}/{{text}}{{split}}.log",
    wildcard_constraints:
        model=models_of("relations", "concepts"),
    group:
        lambda wildcards: "gpu_predictions" if gpus(PLAN.predict(**wildcards)) else "cpu_predictions"
    conda:
        ENVIRONMENT
    resources:
        **resources_of(PLAN.predict),
        predictions=1,
    params:
        **params_of(PLAN.predict),
    script:
        "../scripts/call.py"


# The form of a rule's output cannot depend on its wildcards. So the tasks that write a folder have a copy of the rule.
use rule predict as predict_events with:
    output:
        out=directory(f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/{{text}}{{split}}{{steps}}"),
    log:
        f"{OUT}/logs/predictions/{{corpus}}/{{model}}/{{run}}/{{text}}{{split}}{{steps}}.log",
    wildcard_constraints:
        model=models_of("events"),


use rule predict as predict_entities with:
    output:
        out=directory(f"{OUT}/tagged/{{corpus}}/{{run}}"),
    log:
        f"{OUT}/logs/tagged/{{corpus}}/{{run}}.log",


use rule predict as predict_student_entities with:
    output:
        out=directory(f"{OUT}/tagged/{{corpus}}/{{model}}/{{run}}"),
    log:
        f"{OUT}/logs/tagged/{{corpus}}/{{model}}/{{run}}.log",
    wildcard_constraints:
        model=models_of("entities"),


use rule predict as predict_ids with:
    input:
        unpack(inputs_of(linking)),
    output:
        out=directory(f"{OUT}/linked/{{corpus}}/{{run}}"),
    log:
        f"{OUT}/logs/linked/{{corpus}}/{{run}}.log",
    group:
        "cpu_predictions"
    resources:
        **resources_of(linking),
        predictions=1,
    params:
        **params_of(linking),


rule time_models:
    """Time the first run of every model on the reported split, side by side and with no cache."""
    input:
        unpack(inputs_of(PLAN.time)),
    output:
        out=f"{OUT}/{{scope}}timing/{{corpus}}.json",
    log:
        f"{OUT}/logs/{{scope}}timing/{{corpus}}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_of(PLAN.time),
    params:
        **params_of(PLAN.time),
    script:
        "../scripts/call.py"


rule export_chemprot:
    """Write predictions as the table that the shared task's scorer reads."""
    input:
        f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/{{split}}.jsonl",
    output:
        f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/{{split}}.tsv",
    log:
        f"{OUT}/logs/predictions/{{corpus}}/{{model}}/{{run}}/{{split}}.tsv.log",
    wildcard_constraints:
        corpus=any_of(name for name, corpus in CORPORA.items() if corpus.format == "chemprot"),
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=5,
    params:
        code=code("export_chemprot.py"),
    script:
        "../scripts/export_chemprot.py"
