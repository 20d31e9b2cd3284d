"""All that the report tells, read from the outputs of a workflow run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bioglean.corpora.registry import CORPORA
from bioglean.files import read_json
from bioglean.neural.manifest import read_manifest
from bioglean.report.records import read_scorings
from bioglean.report.results import Result, gather
from bioglean.report.settings import Report

#: Stands for the model in the training of an argument table, which the event models of one run share.
_SHARED = "all event models"


@dataclass(frozen=True)
class Training:
    """One network of one run. The paper's event models have two, told apart by `stage`."""

    corpus: str
    model: str
    stage: str
    history: list[dict[str, float]]
    provenance: dict[str, Any]
    #: The number of steps that the run chose on `tune`, where it chooses one.
    steps: int | None = None


@dataclass(frozen=True)
class Facts:
    config: Mapping[str, Any]
    settings: Report
    results: list[Result]
    trainings: list[Training]
    #: These four are by corpus.
    statistics: dict[str, Any]
    coverage: dict[str, Any]
    ceilings: dict[str, Any]
    timing: dict[str, Any]
    #: Manifests, by direction.
    language_models: dict[str, Any]
    #: The summary of the pretraining text.
    literature: dict[str, Any]

    def encoder_of(self, model: str) -> str:
        """That of an event model: its Hugging Face name or its folder."""
        events = self.config["events"]
        return self.config["encoders"][events.get(model, events)["encoder"]]

    def of_task(self, task: str, corpus: str | None = None) -> list[Result]:
        return [result for result in self.results if result.task == task and corpus in (None, result.corpus)]

    def corpora(self, task: str) -> list[str]:
        return list(dict.fromkeys(result.corpus for result in self.of_task(task)))


def read_facts(inputs: Mapping[str, Sequence[str]], config: Mapping[str, Any]) -> Facts:
    """Read a run's outputs. `inputs` lists their paths by kind, as the `report` rule names them."""
    paths = {kind: [Path(path) for path in listed] for kind, listed in inputs.items()}
    settings = Report.model_validate(config["report"])
    staged = [folder for folder in paths["event_models"] if (folder / "triggers").is_dir()]
    whole = [folder for folder in paths["relation_models"] + paths["event_models"] if folder not in staged]
    trainings = [_training(folder, folder.parent.name, "") for folder in whole]
    trainings += [_training(folder, folder.parent.name, "triggers") for folder in staged]
    trainings += [replace(_training(folder, "tagger", ""), stage="tagger") for folder in paths["taggers"]]
    one_for_each_run = {(folder.parts[-3], folder.name): folder for folder in staged}
    trainings += [_training(folder, _SHARED, "arguments") for folder in one_for_each_run.values()]
    return Facts(
        config=config,
        settings=settings,
        results=gather(read_scorings(paths["scores"]), settings),
        trainings=trainings,
        statistics=_by_corpus(paths["statistics"]),
        coverage=_by_corpus(paths["coverage"]),
        ceilings=_by_corpus(paths["ceilings"]),
        timing=_by_corpus(paths["timing"]),
        language_models={folder.name: read_manifest(folder) for folder in paths["language_models"]},
        literature=read_json(paths["literature"][0] / "summary.json") if paths["literature"] else {},
    )


def is_benchmark(corpus: str) -> bool:
    return corpus not in CORPORA or CORPORA[corpus].demo is None


def _by_corpus(files: list[Path]) -> dict[str, Any]:
    return {file.stem: read_json(file) for file in sorted(files)}


def _training(folder: Path, model: str, stage: str) -> Training:
    """From a folder named `<corpus>/<model>/<run>`."""
    manifest = read_manifest(folder / stage)
    history, provenance = manifest.get("history", []), manifest["provenance"]
    return Training(folder.parts[-3], model, stage, history, provenance, manifest.get("steps"))
