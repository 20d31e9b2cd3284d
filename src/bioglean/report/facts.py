"""All that the report tells, read from the outputs of a workflow run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from bioglean.corpora.corpus import JOINT
from bioglean.files import read_json
from bioglean.models.registry import MODELS, TEACHERS, by_name
from bioglean.neural.manifest import read_manifest
from bioglean.report import papers
from bioglean.report.records import read_scorings
from bioglean.report.results import Result, gather, rows
from bioglean.report.settings import FOREIGN, Report

#: By corpus and model, the corpora that it learnt from beyond the training split. Its own is its selection split.
MoreData = Mapping[str, Mapping[str, Sequence[str]]]


class Facts:
    """`inputs` lists a run's outputs by kind, as the `report` rule names them. Only `scores` is needed."""

    def __init__(self, inputs: Mapping[str, Sequence[str]], config: Mapping[str, Any], more_data: MoreData) -> None:
        def paths(*kinds: str) -> list[Path]:
            return [Path(path) for kind in kinds for path in inputs.get(kind, ())]

        self.config, self.settings = config, Report.model_validate(config["report"])
        self.results = gather(read_scorings(inputs["scores"]), self.settings)
        self.trainings = _trainings(paths("relation_models", "event_models", "concept_models", "taggers"))
        self._more_data = more_data
        self.statistics, self.coverage, self.ceilings, self.timing = (
            {file.stem: read_json(file) for file in sorted(paths(kind))}  # by corpus
            for kind in ("statistics", "coverage", "ceilings", "timing")
        )
        self.language_models = {folder.name: read_manifest(folder) for folder in paths("language_models")}
        self.literature = read_json(paths("literature")[0] / "summary.json") if paths("literature") else {}

    def of(self, corpus: str, task: str) -> pd.DataFrame:
        return self.results[(self.results.corpus == corpus) & (self.results.task == task)]

    def corpora(self, task: str) -> list[str]:
        return list(self.results.corpus[self.results.task == task].unique())

    def trainings_of(self, results: pd.DataFrame) -> pd.DataFrame:
        shared = results.model.isin([spec.name for spec in MODELS if spec.shared])
        runs = results.assign(corpus=results.corpus.mask(shared, JOINT))
        return self.trainings.merge(runs[["corpus", "model"]].drop_duplicates())

    def more_data(self, corpus: str, model: str) -> Sequence[str]:
        return [name for name in self._more_data.get(corpus, {}).get(model, ()) if name != FOREIGN]

    def is_foreign(self, corpus: str, model: str) -> bool:
        """Whether it learnt from other corpora alone."""
        return FOREIGN in self._more_data.get(corpus, {}).get(model, ())

    def preferred(self, results: pd.DataFrame) -> str | None:
        """The model that leads whatever it scores, if one does."""
        leading = [*(spec.name for spec in MODELS if spec.recommended), *papers.LEADING]
        return next((model for model in leading if model in set(results.model)), None)

    def leading(self, results: pd.DataFrame) -> Result:
        """The result to show in detail: a recommended model's, else that of the papers' own, else the best.

        Its steps are the nearest to the paper's best. A student leads only where it is alone.
        """
        best = max(rows(results), key=lambda result: (result.model not in (*papers.FLOORS, *TEACHERS), result.f1))
        among = results[results.model == (self.preferred(results) or best.model)]
        return min(rows(among), key=lambda result: abs(result.steps - papers.BEST_STEPS))

    def encoders(self, results: pd.DataFrame) -> dict[str, str]:
        """The Hugging Face name or folder of each model's encoder, where its training recorded one."""
        return self.trainings_of(results).groupby("model").encoder.first().dropna().to_dict()


def _trainings(folders: Sequence[Path]) -> pd.DataFrame:
    """A row for each network of each folder `<corpus>/<model>/<run>`."""
    found = []
    for folder in folders:
        spec = by_name().get(folder.parent.name)
        for stage, shared_as in ((spec and spec.parts) or {"": ""}).items():
            manifest = read_manifest(folder / stage)
            name = shared_as or folder.parent.name
            recorded = manifest.get("encoder", {}).get("name"), manifest.get("history", [])
            made_by = manifest["provenance"]["bioglean"], manifest["provenance"]["code"]
            found.append((*folder.parts[-3:], name, stage, *recorded, *made_by))
    columns = ["corpus", "model", "run", "name", "stage", "encoder", "history", "bioglean", "code"]
    return pd.DataFrame(found, columns=columns).drop_duplicates(["corpus", "name", "stage", "run"])
