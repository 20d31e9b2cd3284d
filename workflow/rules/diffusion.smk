# The event paper's own stages. `train` joins a trigger table and an argument table into a model.

from bioglean.models.diffusion.grid import grid_points
from bioglean.models.diffusion.spec import table_run

GRID = grid_points(CONFIG.events.grid)
table_training = lambda corpus, table, run, point="": PLAN.train(
    table_run(CONFIG.events, table, corpus, run, GRID[point] if point else {})
)


use rule train as train_diffusion with:
    input:
        unpack(inputs_of(table_training)),
    output:
        out=directory(f"{OUT}/tables/{{corpus}}/{{table}}/{{run}}"),
    log:
        f"{OUT}/logs/tables/{{corpus}}/{{table}}/{{run}}.log",
    wildcard_constraints:
        table="diffusion|single-label|arguments",
    priority: 1
    resources:
        **resources_of(table_training),
    params:
        **params_of(table_training),


use rule train_diffusion as train_grid_point with:
    output:
        out=temp(directory(f"{OUT}/grid/{{corpus}}/{{table}}/{{point}}/{{run}}")),
    log:
        f"{OUT}/logs/grid/{{corpus}}/{{table}}/{{point}}/{{run}}.log",
    wildcard_constraints:
        table="triggers|arguments",


use rule small_job as record_trial with:
    """Keep a grid point's score, so that its weights can be deleted."""
    input:
        table=f"{OUT}/grid/{{corpus}}/{{table}}/{{point}}/{{run}}",
    output:
        out=f"{OUT}/grid/{{corpus}}/{{table}}/{{point}}/{{run}}.json",
    log:
        f"{OUT}/logs/grid/{{corpus}}/{{table}}/{{point}}/{{run}}-record.log",
    priority: 2
    localrule: True
    params:
        **call("models.diffusion.grid:record_trial"),


use rule small_job as rank_trials with:
    """Rank a corpus's grid points by their score on the tuning split."""
    input:
        trials=[
            f"{OUT}/grid/{{corpus}}/{table}/{point}/{run_name(CONFIG.seeds[0])}.json"
            for table in ("triggers", "arguments")
            for point in GRID
        ],
    output:
        out=f"{OUT}/grid/{{corpus}}.tsv",
    log:
        f"{OUT}/logs/grid/{{corpus}}.log",
    localrule: True
    params:
        **call("models.diffusion.grid:rank_trials"),


use rule small_job as event_ceilings with:
    """Score gold tables, put through decoding and event building."""
    input:
        corpus=f"{OUT}/corpora/{{corpus}}",
    output:
        out=f"{OUT}/ceilings/{{corpus}}.json",
    log:
        f"{OUT}/logs/ceilings/{{corpus}}.log",
    localrule: True
    params:
        **call("models.diffusion.ceiling:write_ceilings"),
        splits=lambda wildcards: list(CORPORA[wildcards.corpus].scored),
        mask_entities=CONFIG.events.mask_entities,
