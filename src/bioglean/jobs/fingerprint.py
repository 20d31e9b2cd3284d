"""A hash of the code behind a job, so that editing a stage or a model reruns that and no other."""

import ast
import hashlib
import re
from functools import cache
from pathlib import Path

_SOURCE_ROOT = Path(__file__).parents[2]
#: These frame a job and cannot change what it writes.
_FRAME = ("jobs.job", "jobs.calls", "jobs.digests", "progress")
#: These lead to every model, corpus and format. A job names those that it uses, so that one more reruns nothing.
_REGISTRIES = ("models.registry", "corpora.registry", "corpora.corpus")
_UNFOLLOWED = {f"bioglean.{name}" for name in _FRAME + _REGISTRIES}


@cache
def fingerprint(*entries: Path | str, root: Path = _SOURCE_ROOT) -> str:
    """Hash scripts, and the modules of `module:function`s, with every bioglean module that they import at any depth.

    Comments and layout do not count.
    """
    seen = {file for e in entries for file in ([e] if isinstance(e, Path) else _files(e.partition(":")[0], root))}
    waiting = list(seen)
    while waiting:
        found = {file for name in _read(waiting.pop(), root)[1] for file in _files(name, root)} - seen
        seen |= found
        waiting += found
    return hashlib.sha256("".join(sorted(_read(file, root)[0] for file in seen)).encode()).hexdigest()[:16]


@cache
def _read(path: Path, root: Path) -> tuple[str, list[str]]:
    """A file's hash, and what may be the names of the modules that it imports."""
    tree, names = ast.parse(path.read_bytes()), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""  # a docstring
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Constant) and (late := re.fullmatch(r"(\.[\w.]+):\w+", str(node.value))):
            names.append(".".join(path.parent.relative_to(root).parts) + late[1])  # as the formats' registry names it
    followed = [name for name in names if name.startswith("bioglean.") and name not in _UNFOLLOWED]
    return hashlib.sha256(ast.unparse(tree).encode()).hexdigest(), followed


@cache
def _files(name: str, root: Path) -> list[Path]:
    module = root.joinpath(*name.split("."))
    return [file for file in (module.with_suffix(".py"), module / "__init__.py") if file.is_file()]
