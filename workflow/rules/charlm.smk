wildcard_constraints:
    direction="forward|backward",


if FLAIR.continue_pretraining or not FLAIR.forward:

    rule train_charlm:
        """Pretrain one direction of the contextual string embeddings. Stopped, it resumes from its checkpoint."""
        input:
            text=f"{OUT}/literature/text",
            start=f"{OUT}/imported/{{direction}}" if FLAIR.continue_pretraining else [],
        output:
            directory(f"{OUT}/charlm/{{direction}}"),
        log:
            f"{OUT}/logs/charlm/{{direction}}.log",
        priority: 1
        conda:
            ENVIRONMENT
        resources:
            **on_gpu(),
            mem_mb=memory(2000 + CHARLM.block_characters // 20_000),
            runtime=minutes(30 + CHARLM.training.epochs * CHARLM.block_characters // 3_000_000),
        params:
            settings=CHARLM.model_dump(mode="json"),
            device=DEVICE,
            checkpoint_seconds=CHECKPOINT_SECONDS,
            code=code("train_charlm.py"),
        script:
            "../scripts/train_charlm.py"


if FLAIR.forward:

    rule import_flair:
        """Convert a published flair model, a pickle, to safetensors. No later job opens the pickle."""
        input:
            pretrained_downloads("flair-{direction}"),
        output:
            directory(f"{OUT}/{IMPORTED}/{{direction}}"),
        log:
            f"{OUT}/logs/{IMPORTED}/{{direction}}.log",
        localrule: True
        conda:
            ENVIRONMENT
        resources:
            mem_mb=3000,
            runtime=10,
        params:
            code=code("import_flair.py"),
            files=pretrained_files("flair-{direction}"),
            contents=pretrained_contents("flair-{direction}"),
        script:
            "../scripts/import_flair.py"


use rule small_job as export_flair with:
    """Write one direction as a file that flair's FlairEmbeddings loads."""
    input:
        folder=f"{OUT}/charlm/{{direction}}",
    output:
        path=f"{OUT}/flair/{{direction}}.pt",
    log:
        f"{OUT}/logs/flair/{{direction}}.log",
    localrule: True
    resources:
        mem_mb=3000,
        runtime=10,
    params:
        **call("embeddings.charlm.interchange:export_flair"),


use rule small_job as join_charlms with:
    """Make the embedding `cse` of the two directions."""
    input:
        forward=f"{OUT}/charlm/forward",
        backward=f"{OUT}/charlm/backward",
    output:
        folder=directory(f"{OUT}/embeddings/cse"),
    log:
        f"{OUT}/logs/embeddings/cse.log",
    localrule: True
    params:
        **call("embeddings.charlm.embedder:join_directions"),
