"""The manual's links, options, configs and imports are the product's."""

import re
from pathlib import Path

import pytest
import typer
import yaml

from bioglean.cli import app
from bioglean.formats.registry import INPUTS, OUTPUTS
from bioglean.jobs.config import load_config

ROOT = Path(__file__).parents[1]
PAGES = sorted(page for place in ("*", "config/*", "docs/*", "src/**/README") for page in ROOT.glob(f"{place}.md"))
MANUAL = {page: page.read_text(encoding="utf-8") for page in PAGES}
COMMANDS = typer.main.get_command(app).commands


def blocks(language):
    return [block for text in MANUAL.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", MANUAL[page]))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def options(command):
    return {flag for each in COMMANDS[command].params for flag in each.opts + each.secondary_opts if flag[0] == "-"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", MANUAL[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_messages_and_comments_name_pages_that_exist():
    files = [file for place in ("src/**/*.py", "config/*.yaml", "profiles/*/*.yaml") for file in ROOT.glob(place)]
    named = {name for file in files for name in re.findall(r"docs/[\w-]+\.md", file.read_text(encoding="utf-8"))}
    assert named and not [name for name in named if not (ROOT / name).exists()]


def test_the_table_of_options_is_that_of_extract():
    cells = re.findall(r"(?m)^\| (`--.*?) \| ", MANUAL[ROOT / "docs/extract.md"])
    assert set(re.findall(r"--[\w-]+", " ".join(cells))) == options("extract")


def test_the_examples_options_exist():
    calls = re.findall(r"bioglean (extract|convert|evaluate|init|benchmark) ([^`\n]*)", "".join(MANUAL.values()))
    used = {(command, flag) for command, rest in calls for flag in re.findall(r"--[\w-]+", rest)}
    assert used and not [(command, flag) for command, flag in used if flag not in options(command)]


def test_every_format_is_named():
    assert not [name for name in INPUTS | OUTPUTS if f"`{name}`" not in MANUAL[ROOT / "docs/formats.md"]]


@pytest.mark.parametrize("block", blocks("yaml"), ids=lambda block: block.split()[0])
def test_a_config_is_accepted(block):
    given = {"preset": "cpu"} | yaml.safe_load(block)
    assert load_config(given).preset == given["preset"]
