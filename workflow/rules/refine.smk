rule train_refine:
    """Train the event model `refine`, and choose its thresholds and number of steps on the tuning split."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        encoder=f"{OUT}/encoders/{EVENTS.refine.encoder}",
    output:
        directory(f"{OUT}/models/{{corpus}}/refine/{{run}}"),
    log:
        f"{OUT}/logs/models/{{corpus}}/refine/{{run}}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(6000),
        runtime=minutes(480),
        gpu=GPUS,
    params:
        code=code("train_refine.py"),
        settings=EVENTS.refine.model_dump(mode="json", exclude={"encoder", "steps"}),
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/train_refine.py"
