"""Which runs a config asks for, and what each learns from. Paths are below `results/<preset>`."""

from collections.abc import Iterator

from bioglean.corpora.corpus import JOINT
from bioglean.errors import BiogleanError
from bioglean.jobs.config import TASKS, Config
from bioglean.models.registry import MODELS, by_name
from bioglean.models.spec import Inputs, ModelSpec, StudentSpec
from bioglean.paths import parse_run, run_name

TAGGER, LINKER, FAST, CONCEPTS = "tagger", "linker", "fast", "concepts"
EVENTS = "refine-joint"
_NO_TAGGER = "the joint tagger, and there is none: list a corpus of mentions, such as biored, in entities.corpora"


class Roster:
    """The scope `recommended/` has the recommended models alone, and the empty one has those of the config."""

    def __init__(self, config: Config) -> None:
        self.config, self.corpora, self.specs = config, config.all_corpora, by_name(config.encoders)

    def spec(self, corpus: str, model: str, run: str) -> ModelSpec:
        spec = self.specs[model]
        joint = corpus == JOINT and (spec.shared or self.joint(model))
        if spec.task in TASKS and spec.task != self.corpora[corpus].task and not joint:
            raise BiogleanError(f"{model} finds {spec.task}, and {corpus} has {self.corpora[corpus].task}")
        return spec(getattr(self.config, spec.section_name()), model, corpus, run)

    def check(self) -> None:
        """Refuse, before any job starts, a run that the config asks for and does not allow."""
        for student in self.students():
            untagged = student.corpus == JOINT and not self.config.joint
            if lacking := student.lacking() or _NO_TAGGER * untagged:
                raise BiogleanError(f"config: {student.name} learns from {lacking}, or set {student.key} to null")
        for spec in self.runs():
            spec.check()

    def students(self) -> list[StudentSpec]:
        """Those that the config turns on."""
        kinds = (kind for kind in MODELS if issubclass(kind, StudentSpec))
        specs = (kind(getattr(self.config, kind.section_name()), kind.name, kind.home, "") for kind in kinds)
        return [spec for spec in specs if spec.asked]

    def with_student(self, spec: ModelSpec) -> list[ModelSpec]:
        """A run, and then its student's, if it has one."""
        names = [student.name for student in self.students() if student.teacher.name == spec.model]
        taught = spec.task in TASKS or self.model_for(spec.corpus, spec.model, spec.run).corpus == JOINT
        return [spec, *(self.spec(spec.corpus, name, spec.run) for name in names if taught)]

    def joint(self, model: str) -> list[str]:
        """The corpora from which one run of this model learns together."""
        task = self.specs[model].task
        if task == CONCEPTS:
            return [name for name in self.config.concepts.corpora if not self.corpora[name].cross_validated]
        tagged = [] if task in TASKS else self.config.joint
        return [name for name in tagged if task != "ids" or self.corpora[name].linked]

    def model_for(self, corpus: str, model: str, run: str) -> ModelSpec:
        """The run that predicts a corpus, which may be a joint one."""
        if self.specs[model].shared or corpus in self.joint(TAGGER if model == LINKER else model):
            return self.spec(JOINT, model, run if self.specs[model].seeded else run_name(self.config.seeds[0]))
        return self.spec(corpus, model, run)

    def fullest(self, corpus: str, run: str) -> ModelSpec:
        """`fast`, or the last of its followers, which learns from the most."""
        return self.spec(corpus, [FAST, *self.spec(corpus, FAST, run).followers()][-1], run)

    def builds_on(self, spec: ModelSpec) -> Inputs:
        """The sentence model whose findings a model of concepts reads, where this run has its corpus."""
        corpus = self.config.concepts.sentences
        if spec.task != CONCEPTS or corpus not in self.config.relations.corpora:
            return {}
        run = run_name(parse_run(spec.run)[0], self.corpora[corpus].folds[0])
        return {"sentences": within("models", self.fullest(corpus, run))}

    def held_out_of(self, corpus: str) -> list[str]:
        """The corpora of this run that are scored on papers which this one holds too.

        `fast` with DrugProt is calibrated on ChemProt's dev set, even by a config that scores nothing there.
        Likewise the joint event model, which `ready` builds under any config, is fit to be scored where it is meant to.
        """
        lends = f"training/{corpus}" in self.fullest("chemprot", "").inputs().values()
        held, events = self.config.scored + ["chemprot"] * lends, self.spec(JOINT, EVENTS, "")
        held += events.scored_on() if corpus in events.corpora() else []
        return [name for name in self.corpora[corpus].shares if name in held]

    def held_out_of_literature(self) -> list[str]:
        """The scored corpora, and those on which a student is meant to be, though this config may not score it."""
        theirs = (name for spec in self.students() for name in (spec.corpus, *spec.scored_on()) if name != JOINT)
        return sorted({*self.config.scored, *theirs})

    def to_learn_from(self, corpus: str) -> str:
        return f"{'training' if self.held_out_of(corpus) else 'corpora'}/{corpus}"

    def lessons(self, spec: ModelSpec) -> Inputs:
        """All that its training reads."""
        if spec.task in ("relations", "events"):
            own, names = {} if spec.shared else {"corpus": self.to_learn_from(spec.corpus)}, spec.corpora()
        else:
            own, names = {}, self.joint(spec.model) if spec.corpus == JOINT else [spec.corpus]
        corpora = {"corpora": list(map(self.to_learn_from, names))} if names else {}
        tagger = {TAGGER: within("models", self.model_for(spec.corpus, TAGGER, spec.run))} if spec.takes_tagger else {}
        return {**own, **corpora, **tagger, **self.builds_on(spec), **spec.inputs()}

    def learnt_from(self, spec: ModelSpec) -> Iterator[str]:
        """The corpora behind a run, and behind the models that it builds on. A tagger lends no relations."""
        named = [
            [paths] if isinstance(paths, str) else paths for key, paths in self.lessons(spec).items() if key != TAGGER
        ]
        for stage, *rest in (path.split("/") for paths in named for path in paths):
            if stage in ("corpora", "training"):
                yield rest[0]
            elif stage == "models":
                yield from self.learnt_from(self.spec(*rest))
            elif stage == "extract":
                yield "the ready model's corpora"

    def runs(self, scope: str = "") -> list[ModelSpec]:
        """Every run but the tagger's and the linker's, each under a corpus that it is scored on."""
        corpora = (corpus for task in TASKS for corpus in getattr(self.config, task).corpora)
        runs = [(spec.corpus, spec) for corpus in corpora for spec in self.runs_on(corpus, scope)]
        runs += [(corpus, spec) for _, spec in runs for corpus in spec.scored_on()]
        return [self.spec(*run) for run in dict.fromkeys((corpus, spec.model, spec.run) for corpus, spec in runs)]

    def runs_on(self, corpus: str, scope: str) -> Iterator[ModelSpec]:
        task, seeds = self.corpora[corpus].task, self.config.seeds
        section = getattr(self.config, task)
        models = [spec.name for spec in MODELS if spec.recommended and spec.task == task] if scope else section.models
        followers = [name for model in models for name in self.spec(corpus, model, "").followers()]
        both = (each for name in [*models, *followers] for each in self.with_student(self.spec(corpus, name, "")))
        for model in dict.fromkeys(each.model for each in both):
            for seed in seeds if self.specs[model].seeded else seeds[:1]:
                for fold in self.corpora[corpus].folds[: getattr(section, "folds", None)]:
                    yield self.spec(corpus, model, run_name(seed, fold))

    def from_text(self, scope: str) -> list[ModelSpec]:
        """The runs that are also scored from bare text. Concepts need the linker for that, and so do joint events."""
        ready = dict.fromkeys(TASKS, self.config.entities.corpora) | {CONCEPTS: self.joint(LINKER)}
        of_genes = [name for name, corpus in self.corpora.items() if corpus.genes_as and self.joint(LINKER)]
        runs = (spec for spec in self.runs(scope) if spec.from_text)
        return [spec for spec in runs if spec.corpus in (of_genes if spec.shared else ready[spec.task])]

    def on_mentions(self, scope: str) -> list[ModelSpec]:
        """The taggers' and the linker's runs, each under a corpus that it is scored on."""
        runs = [(spec.corpus, TAGGER, spec.run) for spec in self.from_text(scope) if not spec.shared]
        for model in (TAGGER, LINKER):
            scored = [name for name in self.joint(model) if self.corpora[name].scored]
            runs += [(name, model, run_name(seed)) for name in scored for seed in self.config.seeds]
        return [each for run in dict.fromkeys(runs) for each in self.with_student(self.spec(*run))]

    def unseen(self, spec: ModelSpec, name: str = "") -> list[str]:
        """The splits to score it on."""
        corpus = self.corpora[name or spec.corpus]
        return [split for split in corpus.scored if not (spec.saw_selection and split == corpus.selection)]


def within(stage: str, spec: ModelSpec) -> str:
    return f"{stage}/{spec.corpus}/{spec.model}/{spec.run}"
