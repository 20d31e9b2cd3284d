rule train_fast:
    """Train the relation model `fast`, and calibrate it on the selection split."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        encoder=lambda wildcards: f"{OUT}/encoders/{RELATIONS.fast.encoder_for(wildcards.corpus)}",
    output:
        directory(f"{OUT}/models/{{corpus}}/fast/{{run}}"),
    log:
        f"{OUT}/logs/models/{{corpus}}/fast/{{run}}.log",
    wildcard_constraints:
        corpus=any_of(RELATION_CORPORA),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=memory(6000),
        runtime=minutes(480),
    params:
        code=code("train_fast.py"),
        settings=lambda wildcards: RELATIONS.fast.network_for(wildcards.corpus).model_dump(mode="json"),
        selection=lambda wildcards: CORPORA[wildcards.corpus].selection,
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/train_fast.py"


rule train_fast_with_dev:
    """Train `fast` further, with the selection split added to the training data."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        model=f"{OUT}/models/{{corpus}}/fast/{{run}}",
    output:
        directory(f"{OUT}/models/{{corpus}}/{WITH_DEV}/{{run}}"),
    log:
        f"{OUT}/logs/models/{{corpus}}/{WITH_DEV}/{{run}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=memory(6000),
        runtime=minutes(480),
    params:
        code=code("train_fast_with_dev.py"),
        settings=RELATIONS.fast.further.model_dump(mode="json"),
        selection=lambda wildcards: CORPORA[wildcards.corpus].selection,
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/train_fast_with_dev.py"
