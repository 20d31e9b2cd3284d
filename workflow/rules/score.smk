use rule small_job as score with:
    """Score one run of any model: its relations, its events at one number of steps, its entities, or end to end."""
    input:
        unpack(inputs_of(PLAN.score)),
    output:
        out=f"{OUT}/scores/{{corpus}}/{{model}}/{{run}}{{part}}.json",
    log:
        f"{OUT}/logs/scores/{{corpus}}/{{model}}/{{run}}{{part}}.log",
    wildcard_constraints:
        part=r"(/[\w-]+)?",
    localrule: True
    params:
        **params_of(PLAN.score),
