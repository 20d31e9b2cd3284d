rule train:
    """Train one run of any model: one seed, and in cross-validation one fold."""
    input:
        unpack(inputs_of(training)),
    output:
        out=directory(f"{OUT}/models/{{corpus}}/{{model}}/{{run}}"),
    log:
        f"{OUT}/logs/models/{{corpus}}/{{model}}/{{run}}.log",
    priority: lambda wildcards: training(**wildcards).resources.priority
    conda:
        ENVIRONMENT
    resources:
        **resources_of(training),
    params:
        **params_of(training),
        selection=lambda wildcards: CORPORA[wildcards.corpus].selection,
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/call.py"
