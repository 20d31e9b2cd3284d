# The validated config, and the constants and input functions of every stage.

import math
import re
from importlib.resources import files as package_files
from pathlib import Path
from urllib.parse import urlsplit

from snakemake.exceptions import WorkflowError

from bioglean.corpora.literature import plan as literature_plan
from bioglean.corpora.published import DEMO
from bioglean.errors import BiogleanError
from bioglean.files import sha256
from bioglean.jobs.config import load_config
from bioglean.jobs.digests import contents
from bioglean.jobs.extraction.settings import Shard
from bioglean.jobs.fingerprint import fingerprint
from bioglean.jobs.plan import Plan
from bioglean.jobs.roster import LINKER
from bioglean.models.registry import MODELS, spec_of
from bioglean.neural.manifest import MANIFEST, read_manifest
from bioglean.paths import READY, in_home, run_name
from bioglean.report.shown_config import shown_config

# The workflow's own files are found with `source_path`, which also serves a module taken from a git host.
try:
    CONFIG = load_config(config, find=lambda name: Path(workflow.source_path(f"../../config/{name}")))
    SHARDS, PLAN = CONFIG.extract.shards(), Plan(CONFIG)
    PLAN.check()
except BiogleanError as error:
    raise WorkflowError(str(error)) from None

OUT = f"results/{CONFIG.preset}"
CORPORA = PLAN.corpora
ENVIRONMENT = "../../envs/environment.yaml"


def any_of(names):
    """A wildcard constraint. With no names, it matches nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


def models_of(*tasks):
    return any_of(name for name, spec in PLAN.specs.items() if spec.task in tasks)


wildcard_constraints:
    corpus=any_of(CORPORA),
    model=any_of(PLAN.specs),
    run=r"seed\d+(-fold\d+)?",
    split=r"\w+",
    scope="(recommended/)?",


def code(script, loads=lambda wildcards: ()):
    """The hash of a script and of the library code behind it. As a param, it reruns the rule when that code changes."""
    path = Path(workflow.source_path(f"../scripts/{script}"))
    return lambda wildcards: fingerprint(path, *loads(wildcards))


def call(name, loads=lambda wildcards: ()):
    """The params with which scripts/call.py calls a `module:function` of the library."""
    function = f"bioglean.{name}"
    return {"function": function, "code": lambda wildcards: fingerprint(function, *loads(wildcards))}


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


def on_gpu(count=lambda wildcards: int(CONFIG.device != "cpu")):
    """A job with a GPU takes the `gpu_partition` and `gpu_type` of the profile's `default-resources`."""

    def default(with_gpu, without=None):
        def value(wildcards, input, attempt, threads, rulename, async_run):
            given = workflow.resource_settings._parsed_default_resources
            chosen = given.get(with_gpu if count(wildcards) and with_gpu in given.keys() else without)
            known = dict(input=input, attempt=attempt, threads=threads, rulename=rulename, async_run=async_run)
            return chosen.evaluate(wildcards, **known).value

        return value

    return dict(gpu=count, slurm_partition=default("gpu_partition", "slurm_partition"), gpu_model=default("gpu_type"))


DEVICE = untracked(CONFIG.device)
CHECKPOINT_SECONDS = untracked(CONFIG.checkpoint_seconds)
MIRROR = untracked(CONFIG.mirror and str(CONFIG.mirror))

# Files from outside the workflow are no rule's input. Snakemake would go by their dates, and so would miss a file
# replaced by an older one, and retrain after a mere touch or move. A rule takes a hash of their `contents` as a param.
# No input is `ancient`: when such a one is made again, Snakemake skips the jobs below it, even those that are due.


# train.smk, predict.smk and score.smk. `job` is a function from a rule's wildcards to a `Job` of the plan.


def training(corpus, model, run):
    return PLAN.train(PLAN.spec(corpus, model, run))


def linking(corpus, run):
    return PLAN.predict(corpus, run, LINKER)


def below(paths):
    """The plan's path, or list or mapping of them, within the results."""
    if isinstance(paths, dict):
        return {name: below(each) for name, each in paths.items()}
    return f"{OUT}/{paths}" if isinstance(paths, str) else list(map(below, paths))


def gpus(job):
    return int(job.resources.gpu and CONFIG.device != "cpu")


def inputs_of(job):
    return lambda wildcards: below(job(**wildcards).inputs)


def resources_of(job):
    return {
        **on_gpu(lambda wildcards: gpus(job(**wildcards))),
        "mem_mb": lambda wildcards, attempt: memory(job(**wildcards).resources.megabytes)(wildcards, attempt),
        "runtime": lambda wildcards, attempt: minutes(job(**wildcards).resources.minutes)(wildcards, attempt),
    }


def params_of(job):
    """The arguments are one param, since Snakemake compares params without their names and would miss a swap."""
    return {
        "function": lambda wildcards: job(**wildcards).function,
        "code": lambda wildcards: fingerprint(job(**wildcards).function, *job(**wildcards).loads),
        "arguments": lambda wildcards: job(**wildcards).arguments,
        "device": lambda wildcards, output: CONFIG.device if gpus(job(**wildcards)) else "cpu",
    }


# corpora.smk

OWN = CONFIG.corpora
for own in OWN.values():
    if not own.path.exists():
        raise WorkflowError(f"config: {own.path}: no such file or folder")


def corpus_inputs(wildcards):
    corpus = CORPORA[wildcards.corpus]
    if corpus.regroups:
        return below({"source": f"corpora/{corpus.basis}"})
    basis = {"basis": f"corpora/{corpus.basis}"} if corpus.basis else {}
    return {} if corpus.demo else below({"source": f"downloads/{corpus.name}", **basis})


def corpus_layout(wildcards):
    corpus = CORPORA[wildcards.corpus]
    return (
        corpus.task,
        corpus.parts,
        corpus.types,
        corpus.training,
        corpus.selection,
        corpus.scored,
        corpus.blind,
        corpus.folds,
        corpus.demo and contents([corpus.demo]),
    )


def relation_splits(wildcards):
    corpus = CORPORA[wildcards.corpus]
    return ["all"] if corpus.cross_validated else ["train", *corpus.scored]


# vocabularies.smk


def toys(wildcards):
    """The demo's corpora and examples have toy vocabularies, and so need no network. The user's own text has the real."""
    made_up = DEMO_EXAMPLES if wildcards.use else any(CORPORA[name].demo for name in CONFIG.entities.corpora)
    return [DEMO / "vocabularies"] if made_up else []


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
    return below([f"literature/evaluation/{name}.json" for name in PLAN.held_out_of_literature()])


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


# extract.smk

EXTRACT = CONFIG.extract
MERGED = {"out": f"{OUT}/extract/{EXTRACT.out}"} if EXTRACT.out else {}
DATABASE = EXTRACT.database or f"{OUT}/extract/database"
DEMO_EXAMPLES = CONFIG.preset == "demo" and not EXTRACT.inputs
OUTSIDE_MODELS = [model for model in EXTRACT.models if not model.is_relative_to(OUT)]
for model in OUTSIDE_MODELS:
    if not model.is_dir():
        raise WorkflowError(f"config: extract.models: {model}: no such folder")
for table in EXTRACT.names:
    if not table.is_file():
        raise WorkflowError(f"config: extract.names: {table}: no such file")


def shard_contents(wildcards):
    source = SHARDS[wildcards.shard]
    beside = [source.with_suffix(".txt")] if source.suffix.lower() == ".ann" else []
    return contents([source, *filter(Path.exists, beside), *OUTSIDE_MODELS, *EXTRACT.names])


def specs_in(folder):
    """The models of a folder. One that is yet to be trained is known by its path."""
    if not folder.is_relative_to(OUT):
        specs = [spec_of(read_manifest(file.parent, check=False)) for file in folder.rglob(MANIFEST)]
    else:
        paths = PLAN.ready().values() if folder in (Path(OUT, "ready"), Path(OUT, "ready_large")) else [folder]
        specs = [PLAN.specs.get(Path(path).parent.name) for path in paths]
    return list(filter(None, specs))


def extraction_loads(wildcards):
    return [spec.load for folder in [READY, *EXTRACT.models] for spec in specs_in(folder)]


def extraction_vocabularies(wildcards):
    """Where mentions are linked, the vocabularies are fetched first: a cluster's nodes may have no network."""
    links = EXTRACT.names or any(spec.task == "ids" for each in EXTRACT.models or [READY] for spec in specs_in(each))
    return [f"{OUT}/extract/vocabularies"] if (links if EXTRACT.link is None else EXTRACT.link) else []
