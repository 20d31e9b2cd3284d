from pathlib import Path

from snakemake.exceptions import WorkflowError

from bioglean.config import load_config
from bioglean.errors import BiogleanError
from bioglean.fingerprint import fingerprint

WORKFLOW = Path(str(workflow.current_basedir)).parent

try:
    CONFIG = load_config(config, presets=WORKFLOW.parent / "config")
except BiogleanError as error:
    raise WorkflowError(str(error)) from None

OUT = f"results/{CONFIG.preset}"
ENVIRONMENT = str(WORKFLOW.parent / "envs" / "environment.yaml")


wildcard_constraints:
    corpus=r"[^/]+",
    model=r"[^/]+",
    run=r"seed\d+(-fold\d+)?",
    split="tune|dev|test",
    steps=r"\d+",


def code(script):
    """The hash of a script and of the library code behind it. As a param, it reruns the rule when that code changes."""
    return fingerprint(WORKFLOW / "scripts" / script)
