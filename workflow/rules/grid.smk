use rule train_triggers as grid_triggers with:
    output:
        temp(directory(f"{OUT}/grid/{{corpus}}/triggers/{{point}}/{{run}}")),
    log:
        f"{OUT}/logs/grid/{{corpus}}/triggers/{{point}}/{{run}}.log",
    params:
        code=code("train_triggers.py"),
        settings=at_point(EVENTS.triggers),
        mask_entities=EVENTS.mask_entities,
        single_label=False,
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,


use rule train_arguments as grid_arguments with:
    output:
        temp(directory(f"{OUT}/grid/{{corpus}}/arguments/{{point}}/{{run}}")),
    log:
        f"{OUT}/logs/grid/{{corpus}}/arguments/{{point}}/{{run}}.log",
    params:
        code=code("train_arguments.py"),
        settings=at_point(EVENTS.arguments),
        mask_entities=EVENTS.mask_entities,
        device=DEVICE,
        checkpoint_seconds=CHECKPOINT_SECONDS,


rule record_trial:
    """Keep a grid point's score, so that its weights can be deleted."""
    input:
        f"{OUT}/grid/{{corpus}}/{{table}}/{{point}}/{{run}}",
    output:
        f"{OUT}/grid/{{corpus}}/{{table}}/{{point}}/{{run}}.json",
    log:
        f"{OUT}/logs/grid/{{corpus}}/{{table}}/{{point}}/{{run}}-record.log",
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        code=code("record_trial.py"),
    script:
        "../scripts/record_trial.py"


rule rank_trials:
    """Rank a corpus's grid points by their score on the tuning split."""
    input:
        expand(
            f"{OUT}/grid/{{{{corpus}}}}/{{table}}/{{point}}/{run_name(CONFIG.seeds[0])}.json",
            table=["triggers", "arguments"],
            point=GRID,
        ),
    output:
        f"{OUT}/grid/{{corpus}}.tsv",
    log:
        f"{OUT}/logs/grid/{{corpus}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        code=code("rank_trials.py"),
    script:
        "../scripts/rank_trials.py"


rule grid_search:
    """Optional: train both tables at every point of `events.grid`."""
    input:
        [f"{OUT}/grid/{corpus}.tsv" for corpus in EVENTS.corpora],
