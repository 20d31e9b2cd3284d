rule train_tagger:
    """Train the entity tagger on a corpus's given entities."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        encoder=f"{OUT}/encoders/{CONFIG.entities.tagger.encoder}",
    output:
        directory(f"{OUT}/models/{{corpus}}/tagger/{{run}}"),
    log:
        f"{OUT}/logs/models/{{corpus}}/tagger/{{run}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=memory(6000),
        runtime=minutes(480),
    params:
        code=code("train_tagger.py"),
        settings=CONFIG.entities.tagger.model_dump(mode="json", exclude={"encoder"}),
        selection=lambda wildcards: CORPORA[wildcards.corpus].selection,
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/train_tagger.py"


rule predict_entities:
    """Tag the scored splits. The result is a corpus that the other models can read."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        model=f"{OUT}/models/{{corpus}}/tagger/{{run}}",
    output:
        directory(f"{OUT}/tagged/{{corpus}}/{{run}}"),
    log:
        f"{OUT}/logs/tagged/{{corpus}}/{{run}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=memory(3000),
        runtime=minutes(15),
    params:
        code=code("predict_entities.py"),
        splits=lambda wildcards: list(CORPORA[wildcards.corpus].scored),
        device=DEVICE,
    script:
        "../scripts/predict_entities.py"


use rule predict_relations as predict_relations_from_text with:
    input:
        corpus=f"{OUT}/tagged/{{corpus}}/{{run}}",
        model=f"{OUT}/models/{{corpus}}/{{model}}/{{run}}",
        caches=[],
    output:
        test=f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/end-to-end/test.jsonl",
    log:
        f"{OUT}/logs/predictions/{{corpus}}/{{model}}/{{run}}/end-to-end.log",
    wildcard_constraints:
        corpus=any_of(RELATION_CORPORA),


# With no number of steps in its name, the model takes the one that it chose.
use rule predict_events as predict_events_from_text with:
    input:
        corpus=f"{OUT}/tagged/{{corpus}}/{{run}}",
        model=f"{OUT}/models/{{corpus}}/{{model}}/{{run}}",
    output:
        directory(f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/end-to-end/{{split}}"),
    log:
        f"{OUT}/logs/predictions/{{corpus}}/{{model}}/{{run}}/end-to-end/{{split}}.log",


rule score_entities:
    """Score one tagger on each split that has gold."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        tagged=f"{OUT}/tagged/{{corpus}}/{{run}}",
    output:
        f"{OUT}/scores/{{corpus}}/tagger/{{run}}/entities.json",
    log:
        f"{OUT}/logs/scores/{{corpus}}/tagger/{{run}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=code("score_entities.py"),
        splits=lambda wildcards: list(CORPORA[wildcards.corpus].scored),
    script:
        "../scripts/score_entities.py"


rule score_end_to_end:
    """Score what a model finds among the tagger's mentions, on the reported split."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        predictions=end_to_end_predictions,
    output:
        f"{OUT}/scores/{{corpus}}/{{model}}/{{run}}/end-to-end.json",
    log:
        f"{OUT}/logs/scores/{{corpus}}/{{model}}/{{run}}/end-to-end.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=code("score_end_to_end.py"),
    script:
        "../scripts/score_end_to_end.py"
