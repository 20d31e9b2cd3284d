"""Which folder may import which, wherever in a file the import stands."""

import ast
from pathlib import Path

import pytest

from bioglean.models.registry import MODELS

PACKAGE = Path(__file__).parents[1] / "src/bioglean"
#: From the top. A folder imports only from those below it.
LAYERS = [
    "cli",
    "jobs",
    "report benchmark",
    "database",
    "extraction",
    "models",
    "embeddings",
    "neural",
    "scoring",
    "corpora",
    "formats",
    "text",
]
LEVEL = {folder: level for level, layer in enumerate(LAYERS) for folder in layer.split()}
#: Below `models`, the folders that are one model's own.
OWN = {spec.__module__.split(".")[2] for spec in MODELS}


def imports_in(source):
    """The parts of each name that is imported from the package."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".").split(".") for alias in node.names]
            yield from (name[1:] for name in names if name[0] == "bioglean" and name[1:])


def allowed(importer, imported):
    if importer[0] == imported[0] == "models":
        listing = imported[1] in OWN or imported[1] == "registry"
        return importer[1] == imported[1] or not listing
    bottom = len(LAYERS)  # the loose modules
    return importer[0] == imported[0] or imported[0] not in LEVEL or LEVEL.get(importer[0], bottom) < LEVEL[imported[0]]


def test_every_folder_has_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} <= set(LEVEL)


def test_no_module_imports_from_above_or_from_another_model():
    modules = {path.relative_to(PACKAGE).with_suffix("").parts: path.read_bytes() for path in PACKAGE.rglob("*.py")}
    del modules["__init__",], modules["__main__",]  # the package's face, which is above all
    faults = [(name, other) for name, text in modules.items() for other in imports_in(text) if not allowed(name, other)]
    assert not [f"{'.'.join(name)} imports {'.'.join(other)}" for name, other in faults]


@pytest.mark.parametrize(
    ("importer", "source"),
    [
        ("neural.encoder", "def f():\n    from bioglean.jobs.runs import STATE"),
        ("report.page", "from bioglean import benchmark"),
        ("files", "import bioglean.text.tokens"),
        ("models.fast.layout", "from bioglean.models.tagger import layout"),
        ("models.relations.data", "from bioglean.models import fast"),
        ("models.events.frames", "from bioglean.models.registry import load"),
    ],
)
def test_a_breach_is_seen(importer, source):
    assert [allowed(importer.split("."), imported) for imported in imports_in(source)] == [False]
