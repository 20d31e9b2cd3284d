"""What the report opens with: for each corpus, our model beside the paper's and the best published figure."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from bioglean.corpora.mentions import DRUGPROT
from bioglean.corpora.registry import CORPORA
from bioglean.models.registry import TEACHERS, by_name
from bioglean.report import concepts, papers, tables
from bioglean.report.blocks import Cell, Table
from bioglean.report.facts import Facts
from bioglean.report.results import Result, rows

#: For a corpus of each task, the tasks of its rows, each with its setting. Mentions lead only where nothing else does.
_SETTINGS = {
    "relations": {"relations": "given mentions", "end-to-end": "bare text"},
    "concepts": {t: concepts.SETTINGS[t] for t in ("concept-pairs", "concepts", "end-to-end-pairs", "end-to-end")},
    "events": {
        "events": "events, given entities",
        "modifications": "negation and speculation",
        "end-to-end": "events, bare text",
    },
    "entities": {"entities": "mentions"},
}
_ALWAYS_NAMED = [DRUGPROT.name, *(name for name, corpus in CORPORA.items() if corpus.task == "events")]
_NOTE = (
    "Unless its row says otherwise, no score chose our model: it is the recommended one, in the version that learnt "
    "from the most data. Where that version had more than the corpus's training split, the plain one follows, and "
    "then any that learnt from other corpora alone, and any student. Like for like means the same training and test "
    "data, whatever the network. “Best published” is the best that we know of."
)


def headline_table(facts: Facts) -> Table | None:
    headings = ["", "Our model", "F1", tables.interval_heading(facts)]
    headings += ["The paper (quoted)", "Best published (quoted)", "Like for like?"]
    lines: list[list[Any]] = []
    corpora = [(corpus, task) for task in _SETTINGS for corpus in sorted(facts.corpora(task), key=tables.corpus_name)]
    for corpus, task in [each for each in corpora if each[1] != "entities"] or corpora:
        about = [facts.leading(facts.of(corpus, task)).basis, *["no benchmark"] * bool(tables.warning(corpus))]
        lines.append([Cell(tables.corpus_name(corpus), spans=True, small="; ".join(about)), *[None] * 6])
        for scored, setting in _SETTINGS[task].items():
            if not (results := facts.of(corpus, scored)).empty:
                first, *others = _ours(facts, results)
                lines.append([setting, *_cells(facts, first, "; ".join(_remarks(facts, first, results)))])
                for result in others:
                    remark = "other corpora alone" if facts.is_foreign(corpus, result.model) else "the plain version"
                    remark = f"the student of {TEACHERS[result.model]}" if result.model in TEACHERS else remark
                    lines.append(["", *_cells(facts, result, remark)])
    table = pd.DataFrame(lines, columns=headings)
    return Table("Main results", table.dropna(axis=1, how="all"), _NOTE, labels=2) if lines else None


def _ours(facts: Facts, results: pd.DataFrame) -> Iterator[Result]:
    plain = facts.leading(results)
    others = [result for result in rows(results) if result.model != plain.model]
    versions = [r for r in others if r.model not in TEACHERS and getattr(by_name().get(r.model), "from_text", False)]
    foreign = [result for result in versions if facts.is_foreign(result.corpus, result.model)]
    native = (result for result in versions if not facts.is_foreign(result.corpus, result.model))
    fullest = max([plain, *native], key=lambda result: len(facts.more_data(result.corpus, result.model)))
    yield fullest
    if fullest.model != plain.model and not plain.task.startswith("end-to-end"):
        yield plain
    yield from foreign
    yield from (result for result in others if result.model in TEACHERS)


def _cells(facts: Facts, result: Result, remarks: str) -> list[Any]:
    system, steps = papers.RIVALS.get(result.model.partition("-")[0], (result.system, result.steps))
    in_paper = papers.scores(result.corpus, result.task).f1.get((system, steps))
    whose = papers.RELATION_SYSTEMS.get(system, f"{system}, with BioBERT")
    best = papers.PUBLISHED.get((result.corpus, result.task))
    return [
        Cell(result.name, "label", small=remarks),
        result.f1,
        tables.interval_text(result.interval),
        in_paper and Cell(f"{in_paper:.2f}", "quoted", small=whose),
        best and tables.quoted(best),
        _likeness(facts, result, best),
    ]


def _remarks(facts: Facts, result: Result, results: pd.DataFrame) -> Iterator[str]:
    others = [other for other in rows(results) if other.model not in (result.model, *TEACHERS)]
    rivals = [other for other in others if other.model not in papers.FLOORS]
    if rivals and not facts.preferred(results):
        yield f"chosen by this score, as the highest of {len(rivals) + 1}"
    if result.task == "events" and (encoder := facts.encoders(results).get(result.model)):
        yield f"encoder: {encoder}"
    if rivals and (top := max(rivals, key=lambda other: other.f1)).f1 > result.f1:
        yield f"highest here: {top.name}, {top.f1:.1f}"
    yield from (f"{floor.model}: {floor.f1:.1f}" for floor in others if floor.model in papers.FLOORS)


def _likeness(facts: Facts, result: Result, best: papers.Published | None) -> Cell | None:
    """With nothing to compare, it still says what more our model learnt from."""
    more = {name: None for model in tables.models_behind(result) for name in facts.more_data(result.corpus, model)}
    named = [name for name in more if len(more) <= 3 or name in (result.corpus, *_ALWAYS_NAMED)]
    others = [f"{len(more) - len(named)} more corpora"] * (len(more) > len(named))
    learnt = tables.data_names(result.corpus, named + others)
    reasons = [f"ours {tables.learnt(facts, result.corpus, result.model, learnt)}"] if learnt else []
    if not best:
        return Cell("nothing to compare", "prose", small=reasons[0]) if reasons else None
    if (run := len(result.documents)) < (folds := len(CORPORA[result.corpus].folds)):
        reasons.append(f"only {run} of the {folds} folds ran")
    reasons += filter(None, [best.unlike])
    verdict = "no" if reasons else "as far as is known" if best.doubt else "yes"
    return Cell(verdict, "prose", small="; ".join(filter(None, [*reasons, best.doubt])))
