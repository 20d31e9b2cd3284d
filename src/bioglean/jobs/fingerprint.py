"""A hash of the code behind a rule, so that editing a stage reruns that stage and no other."""

import ast
import hashlib
import re
from functools import cache
from pathlib import Path

_SOURCE_ROOT = Path(__file__).parents[2]
#: These frame a job and cannot change what it writes.
_FRAME = ("bioglean.jobs.job", "bioglean.progress", "bioglean.jobs.digests")


def fingerprint(script: Path, root: Path = _SOURCE_ROOT) -> str:
    """Hash a script with every bioglean module that it imports, at any depth. Comments and layout do not count."""
    seen, waiting = {script}, [script]
    while waiting:
        found = set(_imported(waiting.pop(), root)) - seen
        seen |= found
        waiting += found
    return hashlib.sha256("".join(sorted(map(_digest, seen))).encode()).hexdigest()[:16]


@cache
def _digest(path: Path) -> str:
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""  # a docstring
    return hashlib.sha256(ast.unparse(tree).encode()).hexdigest()


@cache
def _imported(path: Path, root: Path) -> list[Path]:
    names: list[str] = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Constant) and (late := re.fullmatch(r"(\.[\w.]+):\w+", str(node.value))):
            names.append(".".join(path.parent.relative_to(root).parts) + late[1])  # as the formats' registry names it
    modules = [root.joinpath(*name.split(".")) for name in names if name.startswith("bioglean.") and name not in _FRAME]
    return [
        file for module in modules for file in (module.with_suffix(".py"), module / "__init__.py") if file.is_file()
    ]
