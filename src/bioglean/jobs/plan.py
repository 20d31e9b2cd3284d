"""The job of each stage of each run. Paths are below `results/<preset>`."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from bioglean.corpora.corpus import JOINT
from bioglean.errors import BiogleanError
from bioglean.jobs.config import TASKS
from bioglean.jobs.roster import CONCEPTS, EVENTS, FAST, LINKER, TAGGER, Roster, within
from bioglean.models.registry import TEACHERS
from bioglean.models.spec import Inputs, ModelSpec, Resources
from bioglean.paths import parse_run, run_name
from bioglean.report.settings import FOREIGN

#: In a path, this marks what starts from the tagger's mentions.
END_TO_END = "end-to-end"


class Job(NamedTuple):
    function: str
    inputs: Inputs
    arguments: dict[str, Any]
    resources: Resources = Resources(1000, 10, gpu=False)
    #: What the function reaches through the registry, and so is part of its code.
    loads: tuple[str, ...] = ()


class Plan(Roster):
    def train(self, spec: ModelSpec) -> Job:
        spec.check()
        if spec.shared and spec.corpus != JOINT:
            raise BiogleanError(f"one {spec.name} serves every corpus: ask for {within('models', self._trained(spec))}")
        helpers = [TAGGER] * spec.takes_tagger + [FAST] * len(self.builds_on(spec))
        helpers += [TEACHERS[spec.model]] if spec.model in TEACHERS else []
        loads = tuple(self.specs[model].load for model in helpers)
        return Job(spec.train, self.lessons(spec), to_jsonable_python(spec.arguments()), spec.training, loads)

    def predict(
        self, corpus: str, run: str, model: str = TAGGER, text: str = "", split: str = "", steps: str = ""
    ) -> Job:
        """With `text`, among the tagger's mentions. `steps` is as in `-steps3`."""
        spec, tagged = self.model_for(corpus, model, run), f"tagged/{corpus}/{run}"
        if steps and not spec.stepped:
            raise BiogleanError(f"{model} has no steps: ask for {split}, not {split}{steps}")
        if spec.shared:
            return self._predict_jointly(self.spec(corpus, model, run), bool(text), split)
        inputs: dict[str, Any] = {"corpus": tagged if text else f"corpora/{corpus}", "folder": within("models", spec)}
        inputs |= dict({} if text else spec.shortcuts()) | ({"tagged": tagged} if spec.task == "ids" else {})
        arguments: dict[str, Any] = {"split": split} if split else {"splits": self.unseen(spec, corpus)}
        arguments["fold"] = parse_run(run)[1]
        if spec.task == "events":
            arguments["steps"] = int(steps.removeprefix("-steps")) if steps else spec.usual_steps()
        loads: tuple[str, ...] = (spec.load,)
        if spec.task == CONCEPTS:
            inputs |= {"corpus": f"linked/{corpus}/{run}"} if text else {}
            inputs |= self.builds_on(spec)
            arguments |= {"style": corpus, "linked": bool(text)}
            loads += (self.specs[FAST].load,)
        return Job(f"bioglean.jobs.predict:predict_{spec.task}", inputs, arguments, spec.prediction, loads)

    def _predict_jointly(self, spec: ModelSpec, bare: bool, split: str) -> Job:
        """Bare text goes through the joint tagger and linker, though the corpus may have a tagger of its own."""
        spec.check()
        if bare and not (self.corpora[spec.corpus].genes_as and self.joint(LINKER)):
            raise BiogleanError(f"no joint tagger and linker of this run find the entities of {spec.corpus}")
        finders = [self.model_for(self.joint(LINKER)[0], model, spec.run) for model in (TAGGER, LINKER) if bare]
        inputs: dict[str, Any] = {"corpus": f"corpora/{spec.corpus}", "folder": within("models", self._trained(spec))}
        for finder in finders:
            inputs |= {finder.name: within("models", finder), **finder.shortcuts()}
        function, loads = "bioglean.jobs.joint_events:predict_jointly", tuple(each.load for each in (spec, *finders))
        return Job(function, inputs, {"split": split}, spec.prediction, loads)

    def score(self, corpus: str, model: str, run: str, part: str) -> Job:
        """`part` is what follows the run in the record's name."""
        spec, splits = self.spec(corpus, model, run), self.corpora[corpus].scored
        found, arguments = within("predictions", spec), {"model": model, "run": run}
        shown = {"examples": self.config.report.examples, "example_seed": self.config.report.seed}

        def job(function: str, arguments: dict[str, Any], **inputs: str | list[str]) -> Job:
            return Job(f"bioglean.report.{function}", {"corpus": f"corpora/{corpus}", **inputs}, arguments)

        if spec.task not in TASKS:
            scored = arguments | {"splits": self.unseen(spec), "types": list(self.corpora[corpus].types)}
            usual = {TAGGER: f"tagged/{corpus}/{run}", LINKER: f"linked/{corpus}/{run}"}
            found = usual.get(model, within("tagged", spec))
            return job(f"text_runs:score_{TEACHERS.get(model, model)}", scored, found=found)
        if part == f"/{END_TO_END}":
            found += f"{part}/{splits[-1]}{'' if spec.task == 'events' else '.jsonl'}"
            scorer = "concept_runs" if spec.task == CONCEPTS else "text_runs"
            return job(f"{scorer}:score_end_to_end", arguments | {"split": splits[-1]}, predictions=found)
        if spec.task == "events":
            shown["stepwise"] = bool(spec.steps())
            return job("event_runs:score_event_run", arguments | shown, predictions=found + part)
        files = [f"{found}/{split}.jsonl" for split in self.unseen(spec)]
        scorer = "concept_runs:score_concept_run" if spec.task == CONCEPTS else "relation_runs:score_relation_run"
        return job(scorer, arguments | shown, predictions=files)

    def time(self, scope: str, corpus: str) -> Job:
        """The first run of each model, on the reported split."""
        known, every = self.corpora[corpus], [spec for spec in self.runs_on(corpus, scope) if spec.timed]
        runs = [spec for spec in every if spec.run == every[0].run]
        inputs: Inputs = {"corpus": f"corpora/{corpus}", "folders": [within("models", spec) for spec in runs]}
        more = (
            {"steps": {s.model: _timed_steps(s) for s in runs}} if known.task == "events" else {"fold": known.folds[0]}
        )
        function, loads = f"bioglean.benchmark.timing:time_{known.task}", tuple(spec.load for spec in runs)
        return Job(function, inputs, {"split": known.scored[-1], **more}, Resources(4000, 240), loads)

    def scores(self, scope: str) -> list[str]:
        records = []
        for spec in self.runs(scope):
            endings = [f"-steps{steps}" for steps in spec.steps() or [1]] if spec.stepped else [""]
            parts = [f"/{split}{ending}" for split in self.unseen(spec) for ending in endings]
            records += [f"{within('scores', spec)}{part}.json" for part in (parts if spec.task == "events" else [""])]
        records += [f"{within('scores', spec)}/{END_TO_END}.json" for spec in self.from_text(scope)]
        return records + [f"{within('scores', spec)}/{spec.task}.json" for spec in self.on_mentions(scope)]

    def ready(self, large: str = "") -> dict[str, str]:
        """The parts of the ready model. If it is `large`, no student takes its teacher's place."""
        run = run_name(self.config.seeds[0])
        parts = {"tagger": self.model_for("chemprot", TAGGER, run), "model": self.fullest("chemprot", run)}
        if "chemprot" in self.config.joint and self.joint(LINKER):  # concepts are ids, and so need the linker
            more = [LINKER, *{CONCEPTS} & set(self.config.concepts.models)]
            parts |= {model: self.spec(JOINT, model, run) for model in more if self.joint(model)}
        if (events := self.spec(JOINT, EVENTS, run)).corpora():
            parts["events"] = events
        parts = parts if large else {part: self.with_student(spec)[-1] for part, spec in parts.items()}
        for spec in parts.values():
            for corpus in filter(None, map(self.corpora.get, self.learnt_from(spec))):
                if not corpus.shippable:
                    cause = f"{spec.name} learns from {corpus.name}, whose terms are “{corpus.terms}”"
                    raise BiogleanError(f"{cause}, and so it cannot be part of the ready model")
        return {part: within("models", spec) for part, spec in parts.items()}

    def submissions(self) -> list[str]:
        """The predictions for test sets whose gold only the shared task has."""
        runs = [spec for spec in self.runs() if spec.steps() and spec.usual_steps()]
        return [
            f"{within('predictions', s)}/{b}-steps{s.usual_steps()}" for s in runs for b in self.corpora[s.corpus].blind
        ]

    def report(self, scope: str) -> dict[str, list[str]]:
        runs, flair = self.runs(scope), self.config.embeddings.flair
        relations, events, concepts = ([spec for spec in runs if spec.task == task] for task in TASKS)
        timed = [spec for spec in relations if spec.corpus in self.config.relations.timing]
        timed += [spec for spec in events if spec.timed and not self.corpora[spec.corpus].cross_validated]
        # Whether this run trains language models, rather than using none or taking published ones as they are.
        pretrains = any("embeddings/cse" in paths for spec in runs for paths in spec.inputs().values())
        pretrains &= flair.continue_pretraining or not flair.forward
        used = [*(name for spec in runs for name in (spec.corpus, *spec.corpora())), *self.config.joint]
        return {
            "scores": self.scores(scope),
            "relation_models": self._folders(relations),
            "event_models": self._folders(events),
            "concept_models": self._folders(concepts),
            "taggers": self._folders(self.on_mentions(scope)),
            "statistics": [f"statistics/{name}.json" for name in dict.fromkeys(used)],
            "coverage": _for_each_corpus("coverage", relations),
            "ceilings": list(dict.fromkeys(path for spec in runs if (path := spec.reported().get("ceilings")))),
            "timing": _for_each_corpus(f"{scope}timing", timed),
            "language_models": ["charlm/forward", "charlm/backward"] if pretrains else [],
            "literature": ["literature/text"] if pretrains else [],
        }

    def more_data(self, scope: str) -> dict[str, dict[str, list[str]]]:
        """By corpus and model, what corpora it learnt from beyond the training split. Its own means the dev split."""
        found: dict[str, dict[str, list[str]]] = {}
        for spec in [*self.runs(scope), *self.on_mentions(scope)]:
            if spec.model not in found.setdefault(spec.corpus, {}):
                others = [name for name in self.learnt_from(self._trained(spec)) if name != spec.corpus]
                others += [FOREIGN] if spec.shared and spec.corpus not in spec.corpora() else []
                found[spec.corpus][spec.model] = list(dict.fromkeys([spec.corpus] * spec.saw_selection + others))
        return found

    def _trained(self, spec: ModelSpec) -> ModelSpec:
        return self.model_for(spec.corpus, spec.model, spec.run)

    def _folders(self, runs: Iterable[ModelSpec]) -> list[str]:
        return list(dict.fromkeys(within("models", self._trained(spec)) for spec in runs))


def _for_each_corpus(folder: str, runs: Iterable[ModelSpec]) -> list[str]:
    return list(dict.fromkeys(f"{folder}/{spec.corpus}.json" for spec in runs))


def _timed_steps(spec: ModelSpec) -> int | None:
    """The scored number that is nearest to the usual one."""
    usual = spec.usual_steps()
    return usual and min(spec.steps() or [1], key=lambda steps: abs(steps - usual))
