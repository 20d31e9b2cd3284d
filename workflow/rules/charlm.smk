CHARLM = CONFIG.embeddings.charlm


wildcard_constraints:
    direction="forward|backward",


rule train_charlm:
    """Pretrain one direction of the contextual string embeddings. Stopped, it resumes from its checkpoint."""
    input:
        text=f"{OUT}/literature/text",
        start=[],
    output:
        directory(f"{OUT}/charlm/{{direction}}"),
    log:
        f"{OUT}/logs/charlm/{{direction}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        gpu=1,
        mem_mb=2000 + CHARLM.block_characters // 20_000,
        runtime=30 + CHARLM.training.epochs * CHARLM.block_characters // 3_000_000,
    params:
        settings=CHARLM.model_dump(mode="json"),
        device=CONFIG.device,
        checkpoints=f"{OUT}/checkpoints/charlm/{{direction}}",
        code=code("train_charlm.py"),
    script:
        "../scripts/train_charlm.py"


rule join_charlms:
    """Make the embedding `cse` of the two directions."""
    input:
        forward=f"{OUT}/charlm/forward",
        backward=f"{OUT}/charlm/backward",
    output:
        directory(f"{OUT}/embeddings/cse"),
    log:
        f"{OUT}/logs/embeddings/cse.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        code=code("join_charlms.py"),
    script:
        "../scripts/join_charlms.py"
