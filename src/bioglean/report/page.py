"""`report.html`: one page that needs no other file and no network."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from bioglean.files import atomic
from bioglean.models.registry import TEACHERS
from bioglean.report import papers, tables
from bioglean.report.blocks import Section
from bioglean.report.concepts import concept_section
from bioglean.report.data import data_section, pretraining_section
from bioglean.report.entities import entity_section, joint_section
from bioglean.report.events import event_paper_table, event_section
from bioglean.report.facts import Facts, MoreData
from bioglean.report.headlines import headline_table
from bioglean.report.provenance import provenance_section
from bioglean.report.relations import relation_paper_table, relation_section
from bioglean.report.speed import speed_section
from bioglean.report.students import student_section

_SECTIONS = {
    "relations": relation_section,
    "concepts": concept_section,
    "events": event_section,
    "entities": entity_section,
}
_JINJA: dict[str, Any] = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}


def write_report(
    inputs: Mapping[str, Sequence[str]], config: Mapping[str, Any], path: Path, more_data: MoreData | None = None
) -> None:
    facts = Facts(inputs, config, more_data or {})
    sections = [section(facts, corpus) for task, section in _SECTIONS.items() for corpus in facts.corpora(task)]
    if facts.corpora("ids"):
        sections.insert(len(sections) - len(facts.corpora("entities")), joint_section(facts))
    if facts.results.model.isin(list(TEACHERS)).any():
        sections.append(student_section(facts))
    if facts.timing:
        sections.append(speed_section(facts))
    sections += _not_run(facts)
    if facts.statistics:
        sections.append(data_section(facts))
    if facts.language_models:
        sections.append(pretraining_section(facts))
    sections.append(provenance_section(facts))
    templates = Environment(loader=PackageLoader("bioglean.report"), autoescape=True, **_JINJA)
    listing = yaml.safe_dump(dict(config), sort_keys=False, allow_unicode=True)
    made_up = sorted({corpus for corpus in facts.results.corpus if tables.warning(corpus)})
    parts = {"facts": facts, "made_up": made_up, "headlines": headline_table(facts), "sections": sections}
    page = templates.get_template("report.html").render(parts, config=listing)
    with atomic(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _not_run(facts: Facts) -> list[Section]:
    """The papers' tables for the corpora that this run left out."""
    left_out = papers.SCORES[~papers.SCORES.corpus.isin(facts.results.corpus)]
    blocks = [
        relation_paper_table(facts, corpus) if task == "relations" else event_paper_table(facts, corpus, task)
        for (corpus, task), _ in left_out.groupby(["corpus", "task"], sort=False)
    ]
    lead = "The papers use these corpora, but this run did not. The cpu and paper presets fill in the tables."
    return [Section("Not run", lead, blocks)] if blocks else []
