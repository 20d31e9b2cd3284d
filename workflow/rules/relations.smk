rule relation_sentences:
    """List what the embedding caches must hold: each sentence with a candidate, or each tagged pair."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
    output:
        f"{OUT}/sentences/{{corpus}}.jsonl",
    log:
        f"{OUT}/logs/sentences/{{corpus}}.log",
    wildcard_constraints:
        corpus=any_of(RELATION_CORPORA),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=code("relation_sentences.py"),
        splits=relation_splits,
        tags=RELATIONS.bilstm.tags,
    script:
        "../scripts/relation_sentences.py"


rule relation_coverage:
    """Count the candidate pairs, and the gold relations that are among them."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
    output:
        f"{OUT}/coverage/{{corpus}}.json",
    log:
        f"{OUT}/logs/coverage/{{corpus}}.log",
    wildcard_constraints:
        corpus=any_of(RELATION_CORPORA),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=code("relation_coverage.py"),
        splits=relation_splits,
    script:
        "../scripts/relation_coverage.py"


rule train_relations:
    """Train the BiLSTM with attention on the cached embeddings that the model's name joins."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        embedders=lambda wildcards: [f"{OUT}/embeddings/{name}" for name in embeddings_of(wildcards.model)],
        caches=relation_caches,
    output:
        directory(f"{OUT}/models/{{corpus}}/{{model}}/{{run}}"),
    log:
        f"{OUT}/logs/models/{{corpus}}/{{model}}/{{run}}.log",
    wildcard_constraints:
        corpus=any_of(RELATION_CORPORA),
        model=rf"(?:{any_of(EMBEDDINGS)})(?:\+(?:{any_of(EMBEDDINGS)}))*",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=memory(3000),
        runtime=minutes(480),
    params:
        code=code("train_relations.py"),
        settings=lambda wildcards: RELATIONS.bilstm_for(wildcards.corpus).model_dump(mode="json"),
        selection=lambda wildcards: CORPORA[wildcards.corpus].selection,
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/train_relations.py"


rule finetune_relations:
    """Fine-tune the encoder that the model is named after, with one tagged pair a pass."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        encoder=f"{OUT}/encoders/{{model}}",
    output:
        directory(f"{OUT}/models/{{corpus}}/{{model}}/{{run}}"),
    log:
        f"{OUT}/logs/models/{{corpus}}/{{model}}/{{run}}.log",
    wildcard_constraints:
        corpus=any_of(RELATION_CORPORA),
        model=any_of(
            name
            for name in CONFIG.encoders
            if name not in (*FLOORS, "fast", WITH_DEV, "tagger") and not embeddings_of(name)
        ),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=memory(6000),
        runtime=minutes(480),
    params:
        code=code("finetune_relations.py"),
        settings=RELATIONS.finetuned.model_dump(mode="json"),
        selection=lambda wildcards: CORPORA[wildcards.corpus].selection,
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/finetune_relations.py"


rule train_relation_floor:
    """Fit a floor: the most frequent relation for every candidate, or a linear SVM."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
    output:
        directory(f"{OUT}/models/{{corpus}}/{{model}}/{{run}}"),
    log:
        f"{OUT}/logs/models/{{corpus}}/{{model}}/{{run}}.log",
    wildcard_constraints:
        corpus=any_of(RELATION_CORPORA),
        model=any_of(FLOORS),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("train_relation_floor.py"),
        settings=lambda wildcards: RELATIONS.svm.model_dump(mode="json") if wildcards.model == "svm" else {},
        selection=lambda wildcards: CORPORA[wildcards.corpus].selection,
    script:
        "../scripts/train_relation_floor.py"


rule predict_relations:
    """Predict all of a run's splits in one job. The outputs are named after the splits."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
        model=f"{OUT}/models/{{corpus}}/{{model}}/{{run}}",
        caches=relation_caches,
    output:
        dev=f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/dev.jsonl",
        test=f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/test.jsonl",
    log:
        f"{OUT}/logs/predictions/{{corpus}}/{{model}}/{{run}}.log",
    wildcard_constraints:
        corpus=relation_corpora_selected_on("dev"),
        model=NEURAL_MODELS,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=memory(3000),
        runtime=minutes(15),
    params:
        code=code("predict_relations.py"),
        device=DEVICE,
    script:
        "../scripts/predict_relations.py"


# A rule's outputs cannot depend on its wildcards, so the corpora that have `tune` in place of `dev` get a copy.
use rule predict_relations as predict_relations_with_tune with:
    output:
        tune=f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/tune.jsonl",
        test=f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/test.jsonl",
    wildcard_constraints:
        corpus=relation_corpora_selected_on("tune"),
        model=NEURAL_MODELS,


# The floors need no GPU, and take seconds.
use rule predict_relations as predict_floor with:
    wildcard_constraints:
        corpus=relation_corpora_selected_on("dev"),
        model=any_of(FLOORS),
    localrule: True
    resources:
        gpu=0,
        mem_mb=2000,
        runtime=10,
    params:
        code=code("predict_relations.py"),
        device="cpu",


use rule predict_floor as predict_floor_with_tune with:
    output:
        tune=f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/tune.jsonl",
        test=f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/test.jsonl",
    wildcard_constraints:
        corpus=relation_corpora_selected_on("tune"),
        model=any_of(FLOORS),
    localrule: True


rule export_chemprot:
    """Write predictions as the table that the shared task's scorer reads."""
    input:
        f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/{{split}}.jsonl",
    output:
        f"{OUT}/predictions/{{corpus}}/{{model}}/{{run}}/{{split}}.tsv",
    log:
        f"{OUT}/logs/predictions/{{corpus}}/{{model}}/{{run}}/{{split}}.tsv.log",
    wildcard_constraints:
        corpus=any_of(name for name in RELATION_CORPORA if CORPORA[name].format == "chemprot"),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        code=code("export_chemprot.py"),
    script:
        "../scripts/export_chemprot.py"
