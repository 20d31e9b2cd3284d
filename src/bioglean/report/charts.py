"""Charts as inline SVG."""

import io
from collections.abc import Callable, Mapping
from itertools import cycle

import matplotlib
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from bioglean.report.blocks import Chart

_COLOURS = ("#0b6e8f", "#d55e00", "#009e73", "#8e5ea2", "#c49a00", "#56b4e9", "#cc79a7", "#333333")
#: The name of a line that is drawn as a paper's.
QUOTED = "the paper (quoted)"


def line_chart(title: str, panels: Mapping[str, pd.DataFrame], note: str = "") -> Chart:
    """Panels side by side, by title, with one legend and one colour for each model.

    A panel's columns are `model`, x, y and, for a band around the line, `spread`.
    """
    models = pd.concat(panel["model"] for panel in panels.values()).unique()
    colours = dict(zip((model for model in models if model != QUOTED), cycle(_COLOURS))) | {QUOTED: "#8a6d3b"}

    def draw(figure: Figure) -> None:
        legend = {}
        for axes, (name, panel) in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True):
            for model, line in panel.groupby("model", sort=False):
                x, y, style = line.iloc[:, 1], line.iloc[:, 2], "o--" if model == QUOTED else "o-"
                (legend[model],) = axes.plot(x, y, style, color=colours[model], label=model, markersize=3.5)
                if "spread" in line:
                    axes.fill_between(x, y - line.spread, y + line.spread, color=colours[model], alpha=0.15, lw=0)
            axes.set(title=name, xlabel=panel.columns[1])
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            axes.grid(axis="y", color="#e6e6e6")
        figure.legend(handles=legend.values(), loc="outside lower center", ncols=5, frameon=False)

    return _chart(title, draw, note)


def speed_chart(title: str, points: pd.DataFrame, note: str) -> Chart:
    """A point for each row: its `name`, `rate` in documents a second, and `f1`."""

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for point, colour, marker in zip(points.itertuples(), cycle(_COLOURS), cycle("osD^v")):
            axes.plot(point.rate, point.f1, marker, color=colour, label=point.name, markersize=7)
        rates = list(points.rate) or [1]
        axes.set(xlabel="documents a second", ylabel="F1", xscale="log", xlim=(min(rates) / 3, max(rates) * 3))
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.grid(color="#e6e6e6")
        figure.legend(loc="outside right upper", frameon=False)

    return _chart(title, draw, note)


def _chart(title: str, draw: Callable[[Figure], None], note: str) -> Chart:
    style = {
        "font.size": 9,
        "font.family": "sans-serif",
        "text.parse_math": False,
        "svg.fonttype": "none",
        "svg.hashsalt": title,  # ids are then the same from run to run
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
    }
    with matplotlib.rc_context(style):  # type: ignore[arg-type]
        figure = Figure(figsize=(10.5, 3.2), layout="constrained")
        draw(figure)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return Chart(title, svg.getvalue()[svg.getvalue().index("<svg") :], note)
