wildcard_constraints:
    embedding=r"[^/]+",
    encoder=r"[^/]+",


use rule small_job as fetch_encoder with:
    """Store a transformer as safetensors, so that no later job needs the network."""
    output:
        folder=directory(f"{OUT}/encoders/{{encoder}}"),
    log:
        f"{OUT}/logs/encoders/{{encoder}}.log",
    retries: 2
    localrule: True
    resources:
        mem_mb=3000,
        runtime=60,
    params:
        **call("neural.encoder:fetch_encoder"),
        name=encoder_name,
        contents=encoder_contents,


use rule small_job as freeze_encoder with:
    """Make the embedding `context` of some layers of a transformer."""
    input:
        source=f"{OUT}/encoders/{CONFIG.embeddings.context.encoder}",
    output:
        folder=directory(f"{OUT}/embeddings/context"),
    log:
        f"{OUT}/logs/embeddings/context.log",
    localrule: True
    resources:
        mem_mb=3000,
        runtime=10,
    params:
        **call("embeddings.transformer:freeze_encoder"),
        layers=CONFIG.embeddings.context.layers,


rule train_words:
    """Train the embedding `words` on the pretraining text."""
    input:
        f"{OUT}/literature/text",
    output:
        directory(f"{OUT}/embeddings/words"),
    log:
        f"{OUT}/logs/embeddings/words.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(4000),
        runtime=minutes(720),
    params:
        settings=CONFIG.embeddings.words.model_dump(mode="json"),
        code=code("train_words.py"),
        checkpoint_seconds=CHECKPOINT_SECONDS,
    script:
        "../scripts/train_words.py"


use rule small_job as download_pretrained with:
    """Fetch a file of GloVe, ELMo or flair, or copy it from the mirror."""
    output:
        path=f"{OUT}/downloads/{{pretrained}}/{{file}}",
    log:
        f"{OUT}/logs/downloads/{{pretrained}}/{{file}}.log",
    wildcard_constraints:
        pretrained="|".join(PRETRAINED),
        file=r"[^/]+",
    retries: 3
    localrule: True
    resources:
        mem_mb=500,
        runtime=120,
    params:
        **call("embeddings.download:download_pretrained"),
        address=lambda wildcards: PRETRAINED[wildcards.pretrained],
        mirror=MIRROR,


rule convert_glove:
    """Make the embedding `glove` of GloVe's text file."""
    input:
        pretrained_downloads("glove"),
    output:
        directory(f"{OUT}/embeddings/glove"),
    log:
        f"{OUT}/logs/embeddings/glove.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(8000),
        runtime=minutes(30),
    params:
        member=CONFIG.embeddings.glove.member,
        code=code("convert_glove.py"),
        files=pretrained_files("glove"),
        contents=pretrained_contents("glove"),
    script:
        "../scripts/convert_glove.py"


rule convert_elmo:
    """Make the embedding `elmo` of ELMo's options and HDF5 files."""
    input:
        pretrained_downloads("elmo-options", "elmo-weights"),
    output:
        directory(f"{OUT}/embeddings/elmo"),
    log:
        f"{OUT}/logs/embeddings/elmo.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(3000),
        runtime=minutes(30),
    params:
        layers=CONFIG.embeddings.elmo.layers,
        code=code("convert_elmo.py"),
        files=pretrained_files("elmo-options", "elmo-weights"),
        contents=pretrained_contents("elmo-options", "elmo-weights"),
    script:
        "../scripts/convert_elmo.py"


use rule small_job as relation_sentences with:
    """List what the embedding caches must hold: each sentence with a candidate, or each tagged pair."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
    output:
        out=f"{OUT}/sentences/{{corpus}}.jsonl",
    log:
        f"{OUT}/logs/sentences/{{corpus}}.log",
    localrule: True
    params:
        **call("models.relations.inventory:write_sentences"),
        splits=relation_splits,
        tags=CONFIG.relations.bilstm.tags,


rule cache_embeddings:
    """Embed each sentence of a corpus once, for every model, fold and seed."""
    input:
        embedding=f"{OUT}/embeddings/{{embedding}}",
        sentences=f"{OUT}/sentences/{{corpus}}.jsonl",
    output:
        directory(f"{OUT}/cache/{{corpus}}/{{embedding}}"),
    log:
        f"{OUT}/logs/cache/{{corpus}}/{{embedding}}.log",
    conda:
        ENVIRONMENT
    resources:
        **on_gpu(),
        mem_mb=memory(4000),
        runtime=minutes(240),
    params:
        device=DEVICE,
        code=code("cache_embeddings.py"),
    script:
        "../scripts/cache_embeddings.py"
