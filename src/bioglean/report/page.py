"""`report.html`: one page that needs no other file and no network."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from bioglean.files import atomic
from bioglean.report import papers
from bioglean.report.blocks import Section
from bioglean.report.data import data_section, pretraining_section
from bioglean.report.entities import entity_section
from bioglean.report.events import event_headline, event_paper_table, event_section
from bioglean.report.facts import Facts, read_facts
from bioglean.report.provenance import provenance_section
from bioglean.report.relations import relation_headline, relation_paper_table, relation_section
from bioglean.report.speed import speed_section


def write_report(inputs: Mapping[str, Sequence[str]], config: Mapping[str, Any], path: Path) -> None:
    page = render(read_facts(inputs, config))
    with atomic(path) as draft:
        draft.write_text(page, encoding="utf-8")


def render(facts: Facts) -> str:
    relations, events = facts.corpora("relations"), facts.corpora("events")
    headlines = [relation_headline(facts, corpus) for corpus in relations]
    headlines += [event_headline(facts, corpus) for corpus in events]
    sections = [relation_section(facts, corpus) for corpus in relations]
    sections += [event_section(facts, corpus) for corpus in events]
    sections += [entity_section(facts, corpus) for corpus in facts.corpora("entities")]
    if facts.timing:
        sections.append(speed_section(facts))
    sections += _not_run(facts)
    if facts.statistics:
        sections.append(data_section(facts))
    if facts.language_models:
        sections.append(pretraining_section(facts))
    sections.append(provenance_section(facts))
    templates = Environment(
        loader=PackageLoader("bioglean.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("report.html").render(
        preset=facts.config["preset"], samples=facts.settings.bootstrap_samples, headlines=headlines, sections=sections
    )


def _not_run(facts: Facts) -> list[Section]:
    """The papers' tables for the corpora that this run left out."""
    scored = {result.corpus for result in facts.results}
    tables = [relation_paper_table(corpus, []) for corpus in papers.RELATIONS if corpus not in scored]
    if papers.EVENT_CORPUS not in scored:
        tables += [event_paper_table(task, [], "") for task in papers.EVENTS]
    lead = "This run has no results on these corpora of the papers. The cpu and paper presets fill the tables in."
    return [Section("Not run", lead, tables)] if tables else []
