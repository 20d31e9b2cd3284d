# The validated config, and the constants and input functions of every stage.

import math
import re
from importlib.resources import files as package_files
from pathlib import Path
from urllib.parse import urlsplit

from snakemake.exceptions import WorkflowError

from bioglean.jobs.config import load_config
from bioglean.corpora.literature import plan as literature_plan
from bioglean.jobs.digests import contents
from bioglean.errors import BiogleanError
from bioglean.models.diffusion.grid import grid_points
from bioglean.extraction.settings import Shard
from bioglean.files import sha256
from bioglean.jobs.fingerprint import fingerprint
from bioglean.paths import READY, in_home
from bioglean.models.relations.settings import EMBEDDINGS, FLOORS, WITH_DEV, embeddings_of
from bioglean.report.shown_config import shown_config
from bioglean.jobs.runs import run_name

# The workflow's own files are found with `source_path`, which also serves a module taken from a git host.
try:
    CONFIG = load_config(config, find=lambda name: Path(workflow.source_path(f"../../config/{name}")))
    SHARDS = CONFIG.extract.shards()
except BiogleanError as error:
    raise WorkflowError(str(error)) from None

OUT = f"results/{CONFIG.preset}"
CORPORA = CONFIG.all_corpora
ENVIRONMENT = "../../envs/environment.yaml"


wildcard_constraints:
    corpus=r"[^/]+",
    model=r"[^/]+",
    run=r"seed\d+(-fold\d+)?",
    split="tune|dev|test",
    steps=r"\d+",
    scope="(recommended/)?",


def code(script):
    """The hash of a script and of the library code behind it. As a param, it reruns the rule when that code changes."""
    return fingerprint(Path(workflow.source_path(f"../scripts/{script}")))


def untracked(value):
    """A param whose change reruns nothing. Snakemake does not track one whose function takes `input` or `output`."""
    return lambda wildcards, output: value


def memory(megabytes):
    """For a job on a cluster: twice as much at its second try, and so on."""
    return lambda wildcards, attempt: megabytes * attempt


def minutes(first):
    """Likewise, up to the profile's `max_minutes`. A limit on `runtime` itself would be shared by all running jobs."""
    limit = workflow.global_resources.get("max_minutes").value or math.inf
    return lambda wildcards, attempt: min(first * attempt, limit)


DEVICE = untracked(CONFIG.device)
CHECKPOINT_SECONDS = untracked(CONFIG.checkpoint_seconds)
MIRROR = untracked(CONFIG.mirror and str(CONFIG.mirror))
GPUS = int(CONFIG.device != "cpu")

# Files from outside the workflow are no rule's input. Snakemake would go by their dates, and so would miss a file
# replaced by an older one, and retrain after a mere touch or move. A rule takes a hash of their `contents` as a param.


# corpora.smk


OWN = CONFIG.corpora
for own in OWN.values():
    if not own.path.exists():
        raise WorkflowError(f"config: {own.path}: no such file or folder")


def downloaded_corpus(wildcards):
    return [] if CORPORA[wildcards.corpus].demo else f"{OUT}/downloads/{wildcards.corpus}"


def original_folder(wildcards, input):
    return str(CORPORA[wildcards.corpus].demo or input[0])


def demo_contents(wildcards):
    demo = CORPORA[wildcards.corpus].demo
    return demo and contents([demo])


# literature.smk

LITERATURE = CONFIG.literature.sources
LOCAL_TEXT = literature_plan.local_files(CONFIG.literature, CONFIG.mirror)
TEXT_SHARDS = {
    source: [f"{OUT}/literature/records/{name}" for name in names]
    for source, names in literature_plan.shard_names(CONFIG.literature, CONFIG.mirror).items()
}


def literature_shard(source, index=0):
    settings = LITERATURE[source].model_dump(mode="json", include={"url", "limit"})
    return {"source": source, "index": int(index), "count": len(TEXT_SHARDS[source]), **settings}


def evaluation_lists(wildcards):
    """Checksums pin a published corpus's wording, so preparing it again is no reason to repeat the pretraining."""
    names = sorted(CONFIG.relations.corpora)
    paths = {name: f"{OUT}/literature/evaluation/{name}.json" for name in names}
    return [path if CORPORA[name].demo or name in OWN else ancient(path) for name, path in paths.items()]


# charlm.smk

CHARLM = CONFIG.embeddings.charlm
FLAIR = CONFIG.embeddings.flair
# A published flair model takes the place of pretraining, unless pretraining is to continue from it.
IMPORTED = "imported" if FLAIR.continue_pretraining else "charlm"


# embeddings.smk

# The published files, each an address or a local path.
PRETRAINED = {
    "glove": CONFIG.embeddings.glove.source,
    "elmo-options": CONFIG.embeddings.elmo.options,
    "elmo-weights": CONFIG.embeddings.elmo.weights,
    "flair-forward": CONFIG.embeddings.flair.forward,
    "flair-backward": CONFIG.embeddings.flair.backward,
}


LOCAL_PRETRAINED = {
    name: in_home(source)
    for name, source in PRETRAINED.items()
    if source and urlsplit(source).scheme not in ("http", "https")
}
for path in [*LOCAL_PRETRAINED.values(), *(file for files in LOCAL_TEXT.values() for file in files)]:
    if not path.is_file():
        raise WorkflowError(f"config: {path}: no such file")


def pretrained_downloads(*names):
    """Those of the files that have an address. A download keeps its file name, whose ending tells the format."""
    return lambda wildcards: [
        f"{OUT}/downloads/{name}/{Path(urlsplit(PRETRAINED[name]).path).name}"
        for name in filled(names, wildcards)
        if name not in LOCAL_PRETRAINED
    ]


def pretrained_files(*names):
    """The path of each of the files, whether local or downloaded."""

    def paths(wildcards, input):
        downloads = iter(input)
        return [str(LOCAL_PRETRAINED.get(name) or next(downloads)) for name in filled(names, wildcards)]

    return paths


def pretrained_contents(*names):
    return lambda wildcards: contents(filter(None, map(LOCAL_PRETRAINED.get, filled(names, wildcards))))


def filled(names, wildcards):
    return [name.format(**wildcards) for name in names]


def encoder_name(wildcards):
    if wildcards.encoder not in CONFIG.encoders:
        raise WorkflowError(f"config: encoders: {wildcards.encoder!r} is not one of {', '.join(CONFIG.encoders)}")
    return CONFIG.encoders[wildcards.encoder]


def encoder_contents(wildcards):
    folder = Path(encoder_name(wildcards))
    return contents([folder]) if folder.is_dir() else None


# relations.smk

RELATIONS = CONFIG.relations
RELATION_CORPORA = [name for name, corpus in CORPORA.items() if corpus.task == "relations"]


def relation_models(scope, corpus):
    """The scope `recommended/` has our own models alone, and the empty one has those of the config."""
    models = ["fast"] if scope else RELATIONS.models
    return [*models, WITH_DEV] if "fast" in models and corpus in RELATIONS.fast.with_dev else models


def scored_splits(wildcards):
    """No model is scored on a split that it was trained on."""
    corpus = CORPORA[wildcards.corpus]
    return [split for split in corpus.scored if (wildcards.model, split) != (WITH_DEV, corpus.selection)]


def relation_runs(scope=""):
    """Every configured (corpus, model, run). The floors are deterministic, so they get only the first seed."""
    return [
        (corpus, model, run_name(seed, fold))
        for corpus in RELATIONS.corpora
        for model in relation_models(scope, corpus)
        for seed in (CONFIG.seeds[:1] if model in FLOORS else CONFIG.seeds)
        for fold in CORPORA[corpus].folds[: RELATIONS.folds]
    ]


def any_of(names):
    """A wildcard constraint. With no names, it matches nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


NEURAL_MODELS = f"(?!(?:{any_of(FLOORS)})/)[^/]+"


def relation_corpora_selected_on(split):
    return any_of(name for name in RELATION_CORPORA if CORPORA[name].selection == split)


def relation_splits(wildcards):
    corpus = CORPORA[wildcards.corpus]
    return ["all"] if corpus.cross_validated else ["train", *corpus.scored]


def relation_caches(wildcards):
    return [f"{OUT}/cache/{wildcards.corpus}/{name}" for name in embeddings_of(wildcards.model)]


# events.smk

EVENTS = CONFIG.events


def event_models(scope):
    return ["refine"] if scope else EVENTS.models


def event_runs(scope=""):
    """The corpus, model and run name of every configured event model."""
    return [
        (corpus, model, run_name(seed, fold))
        for corpus in EVENTS.corpora
        for model in event_models(scope)
        for seed in CONFIG.seeds
        for fold in CORPORA[corpus].folds
    ]


def event_steps(model):
    """The numbers of steps to score a model with. The baseline has no diffusion."""
    return [1] if model == "single-label" else sorted(set(EVENTS.refine.steps if model == "refine" else EVENTS.steps))


def submissions():
    """The predictions for test sets whose gold only the shared task has."""
    return [
        f"{OUT}/predictions/{corpus}/{model}/{run}/{split}-steps{EVENTS.submission_steps}"
        for corpus, model, run in event_runs()
        for split in CORPORA[corpus].blind
        if model == "diffusion"
    ]


# entities.smk


def runs_from_text(scope):
    """The runs that are also scored on a tagger's mentions."""
    return [
        (corpus, model, run)
        for corpus, model, run in relation_runs(scope) + event_runs(scope)
        if corpus in CONFIG.entities.corpora and model in ("fast", WITH_DEV, "refine")
    ]


def tagger_runs(scope):
    return list(dict.fromkeys((corpus, "tagger", run) for corpus, _, run in runs_from_text(scope)))


def end_to_end_predictions(wildcards):
    corpus = CORPORA[wildcards.corpus]
    name = corpus.scored[-1] + (".jsonl" if corpus.task == "relations" else "")
    return f"{OUT}/predictions/{wildcards.corpus}/{wildcards.model}/{wildcards.run}/end-to-end/{name}"


# extract.smk

EXTRACT = CONFIG.extract
OUTSIDE_MODELS = [model for model in EXTRACT.models if not model.is_relative_to(OUT)]
for model in OUTSIDE_MODELS:
    if not model.is_dir():
        raise WorkflowError(f"config: extract.models: {model}: no such folder")


def shard_contents(wildcards):
    source = SHARDS[wildcards.shard]
    beside = [source.with_suffix(".txt")] if source.suffix.lower() == ".ann" else []
    return contents([source, *filter(Path.exists, beside), *OUTSIDE_MODELS])


# grid.smk

GRID = grid_points(EVENTS.grid)


def at_point(table):
    """A table's settings, with the training values of the grid point that the job names."""
    settings = table.model_dump(mode="json")
    return lambda wildcards: {**settings, "training": {**settings["training"], **GRID[wildcards.point]}}


# timing.smk


def timed_models(wildcards):
    scope, corpus = wildcards.scope, wildcards.corpus
    models = relation_models(scope, corpus) if corpus in RELATION_CORPORA else event_models(scope)
    return model_folders((corpus, model, run_name(CONFIG.seeds[0], CORPORA[corpus].folds[0])) for model in models)


def timed_steps(wildcards):
    """For each model, the scored number of steps that is nearest to the one for submissions. `refine` has its own."""
    return {
        model: None if model == "refine" else min(event_steps(model), key=lambda n: abs(n - EVENTS.submission_steps))
        for model in event_models(wildcards.scope)
    }


# report.smk

# One param, since Snakemake compares params without their names and would miss two that swap values.
EXAMPLES = CONFIG.report.model_dump(include={"examples", "seed"})


def score_records(wildcards):
    records = [f"{OUT}/scores/{corpus}/{model}/{run}.json" for corpus, model, run in relation_runs(wildcards.scope)]
    for name, runs in {"entities": tagger_runs, "end-to-end": runs_from_text}.items():
        records += [f"{OUT}/scores/{corpus}/{model}/{run}/{name}.json" for corpus, model, run in runs(wildcards.scope)]
    return records + [
        f"{OUT}/scores/{corpus}/{model}/{run}/{split}-steps{steps}.json"
        for corpus, model, run in event_runs(wildcards.scope)
        for split in CORPORA[corpus].scored
        for steps in event_steps(model)
    ]


def report_inputs(wildcards):
    relations, events = relation_runs(wildcards.scope), event_runs(wildcards.scope)
    timed = [run for run in relations if run[0] in RELATIONS.timing] + [run for run in events if run[0] not in OWN]
    # Whether this run trains language models, rather than using none or taking published ones as they are.
    pretrains = any("cse" in model.split("+") for _, model, _ in relations)
    pretrains &= FLAIR.continue_pretraining or not FLAIR.forward
    return {
        "scores": score_records(wildcards),
        "relation_models": model_folders(relations),
        "event_models": model_folders(events),
        "taggers": model_folders(tagger_runs(wildcards.scope)),
        "statistics": for_each_corpus("statistics", relations + events),
        "coverage": for_each_corpus("coverage", relations),
        "ceilings": for_each_corpus("ceilings", [run for run in events if run[1] != "refine" and run[0] not in OWN]),
        "timing": for_each_corpus(f"{wildcards.scope}timing", timed),
        "language_models": [f"{OUT}/charlm/forward", f"{OUT}/charlm/backward"] if pretrains else [],
        "literature": [f"{OUT}/literature/text"] if pretrains else [],
    }


def for_each_corpus(folder, runs):
    return [f"{OUT}/{folder}/{corpus}.json" for corpus in dict.fromkeys(corpus for corpus, _, _ in runs)]


def model_folders(runs):
    return [f"{OUT}/models/{corpus}/{model}/{run}" for corpus, model, run in runs]
