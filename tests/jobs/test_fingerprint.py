import re
from pathlib import Path

import pytest

from bioglean.jobs.fingerprint import fingerprint

FILES = {
    "script.py": "from bioglean.near import f",
    "bioglean/near.py": "def f():\n    from bioglean import far\nLATE = '.late:g'",
    "bioglean/late.py": "g = 1",
    "bioglean/far.py": '"""Doc."""\nX = 1',
    "bioglean/other.py": "Y = 1",
}


def hash_of(root, changes):
    for name, text in (FILES | changes).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return fingerprint(root / "script.py", root=root)


@pytest.mark.parametrize(
    ("changes", "reruns"),
    [
        ({"bioglean/far.py": '"""Doc."""\nX = 2'}, True),
        ({"script.py": "from bioglean.near import f\nf()"}, True),
        ({"bioglean/far.py": '"""Better doc."""\n\nX = (1)  # a comment'}, False),
        ({"bioglean/late.py": "g = 2"}, True),
        ({"bioglean/other.py": "Y = 2"}, False),
    ],
)
def test_only_imported_code_counts(tmp_path, changes, reruns):
    assert (hash_of(tmp_path / "before", {}) != hash_of(tmp_path / "after", changes)) is reruns


def test_every_rule_hashes_the_script_that_it_runs():
    rules = "".join(path.read_text() for path in (Path(__file__).parents[2] / "workflow/rules").glob("*.smk"))
    pairs = re.findall(r'code\("(\w+\.py)"(?:(?!\nrule |\nuse rule ).)*?"\.\./scripts/(\w+\.py)"', rules, re.DOTALL)
    assert len(pairs) == rules.count("    script:") - rules.count('"../scripts/call.py"')
    assert all(hashed == run for hashed, run in pairs)
