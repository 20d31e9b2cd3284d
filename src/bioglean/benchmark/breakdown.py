"""Where an extraction's time goes: `python -m bioglean.benchmark.breakdown extract ...` is the command, with clocks.

It needs `--threads 1` and `--out`, and prints a `Breakdown` in JSON.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from runpy import run_module
from time import perf_counter
from typing import Any

from bioglean.files import read_json

#: The feature that gives each layer.
_FEATURES = {"entities": "tagging", "ids": "linking", "concept_relations": "concepts"}
_REST = "start-up, reading and writing"


@dataclass
class Breakdown:
    #: Seconds by feature: in all, in its ONNX networks, and in the one of those that is a transformer encoder.
    steps: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    networks: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    encoders: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    #: The multiplications and additions in that encoder's 8-bit products.
    operations: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    #: The most such operations that a core does in a second.
    peak: float = 0.0

    def lines(self, seconds: float) -> Iterator[str]:
        """`seconds` are those of the whole process."""
        yield f"{'seconds':>9} {'share':>12} {'networks':>8}  on one core"
        for name, own in (self.steps | {_REST: seconds - sum(self.steps.values())}).items():
            yield f"{own:9.3f} {own / seconds:12.0%} {self.networks.get(name, 0):8.3f}  {name}"
        yield f"outside the networks: {1 - sum(self.networks.values()) / seconds:.0%} of the time"
        for name, own in self.encoders.items():
            rate = self.operations[name] / own
            reached = f"{rate / 1e9:.0f} billion 8-bit operations a second"
            yield f"the encoder of {name}: {reached}, {rate / self.peak:.0%} of the peak of {self.peak / 1e9:.0f}"


def operations_a_slot(config: Mapping[str, Any]) -> int:
    """A layer has four square matrices for attention, and two that widen and narrow. The rest is in floats."""
    width = config["hidden_size"]
    return 2 * config["num_hidden_layers"] * width * (4 * width + 2 * config["intermediate_size"])


def watched() -> Breakdown:
    """From now on, this process's steps and networks add their time to it."""
    from bioglean.extraction.steps import Step
    from bioglean.neural.runtime.session import EXPORT, Session

    spent, costs, feature = Breakdown(), dict[Session, int](), ""
    opened, outputs, step = Session.__init__, Session.outputs, Step.__call__

    def timed(totals: list[dict[str, float]], call: Callable[..., Any], *arguments: Any) -> Any:
        started = perf_counter()
        try:
            return call(*arguments)
        finally:
            for each in totals:
                each[feature] += perf_counter() - started

    def opening(self: Session, path: Path) -> None:
        opened(self, path)
        if path.name == EXPORT and (config := path.parent / "encoder/config.json").exists():
            costs[self] = operations_a_slot(read_json(config))

    def running(self: Session, feed: Mapping[str, Any]) -> Any:
        if self in costs:
            spent.operations[feature] += costs[self] * feed["vectors"][..., 0].size
        return timed([spent.networks, *[spent.encoders] * (self in costs)], outputs, self, feed)

    def stepping(self: Step, documents: Any) -> Any:
        nonlocal feature
        feature = " and ".join(_FEATURES.get(layer, layer) for layer in self.component.gives)
        return timed([spent.steps], step, self, documents)

    Session.__init__, Session.outputs, Step.__call__ = opening, running, stepping  # type: ignore[method-assign]
    return spent


if __name__ == "__main__":
    breakdown = watched()
    try:
        run_module("bioglean", run_name="__main__")
    finally:
        json.dump(vars(breakdown), sys.stdout)
