rule train_triggers:
    """Train a trigger table."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        encoder=f"{OUT}/encoders/{EVENTS.encoder}",
    output:
        directory(f"{OUT}/tables/{{corpus}}/{{model}}/{{run}}"),
    log:
        f"{OUT}/logs/tables/{{corpus}}/{{model}}/{{run}}.log",
    wildcard_constraints:
        model="diffusion|single-label",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(6000),
        runtime=minutes(480),
        gpu=GPUS,
    params:
        code=code("train_triggers.py"),
        settings=EVENTS.triggers.model_dump(mode="json"),
        mask_entities=EVENTS.mask_entities,
        single_label=lambda wildcards: wildcards.model == "single-label",
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/train_triggers.py"


rule train_arguments:
    """Train an argument table. It learns from gold triggers, so both trigger models share it."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        encoder=f"{OUT}/encoders/{EVENTS.encoder}",
    output:
        directory(f"{OUT}/tables/{{corpus}}/arguments/{{run}}"),
    log:
        f"{OUT}/logs/tables/{{corpus}}/arguments/{{run}}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(6000),
        runtime=minutes(480),
        gpu=GPUS,
    params:
        code=code("train_arguments.py"),
        settings=EVENTS.arguments.model_dump(mode="json"),
        mask_entities=EVENTS.mask_entities,
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/train_arguments.py"


rule assemble_events:
    """Join two tables into a model, and choose its trigger threshold on the tuning split."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        triggers=f"{OUT}/tables/{{corpus}}/{{model}}/{{run}}",
        arguments=f"{OUT}/tables/{{corpus}}/arguments/{{run}}",
    output:
        directory(f"{OUT}/models/{{corpus}}/{{model}}/{{run}}"),
    log:
        f"{OUT}/logs/models/{{corpus}}/{{model}}/{{run}}.log",
    wildcard_constraints:
        model="diffusion|single-label",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(3000),
        runtime=minutes(60),
        gpu=GPUS,
    params:
        code=code("assemble_events.py"),
        thresholds=EVENTS.thresholds,
        device=DEVICE,
    script:
        "../scripts/assemble_events.py"


rule predict_events:
    """Predict one split with one number of steps, as JSON Lines and as the shared task's .a2 files."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        model=f"{OUT}/models/{{corpus}}/{{model}}/{{run}}",
    output:
        directory(f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/{{split}}-steps{{steps}}"),
    log:
        f"{OUT}/logs/predictions/{{corpus}}/{{model}}/{{run}}/{{split}}-steps{{steps}}.log",
    wildcard_constraints:
        steps=r"[1-9]\d*",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(3000),
        runtime=minutes(15),
        gpu=GPUS,
    params:
        code=code("predict_events.py"),
        device=DEVICE,
    script:
        "../scripts/predict_events.py"


rule event_ceilings:
    """Score gold tables, put through decoding and event building."""
    input:
        f"{OUT}/corpora/{{corpus}}",
    output:
        f"{OUT}/ceilings/{{corpus}}.json",
    log:
        f"{OUT}/logs/ceilings/{{corpus}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=code("event_ceilings.py"),
        splits=lambda wildcards: list(CORPORA[wildcards.corpus].scored),
        mask_entities=EVENTS.mask_entities,
    script:
        "../scripts/event_ceilings.py"
