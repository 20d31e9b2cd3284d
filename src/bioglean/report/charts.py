"""Charts as inline SVG."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from bioglean.report.blocks import Chart

_COLOURS = ("#0b6e8f", "#d55e00", "#009e73", "#8e5ea2", "#c49a00", "#56b4e9", "#cc79a7", "#333333")
_QUOTED = "#8a6d3b"


@dataclass(frozen=True)
class Line:
    name: str
    points: Mapping[int, float]
    #: At each point, half the height of the band around the line.
    spread: Sequence[float] = ()
    quoted: bool = False


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    lines: Sequence[Line]


def line_chart(title: str, panels: Sequence[Panel], note: str = "") -> Chart:
    """Panels side by side, with one legend. Lines of one name have one colour."""
    names = list(dict.fromkeys(line.name for panel in panels for line in panel.lines if not line.quoted))

    def draw(figure: Figure) -> None:
        legend: dict[str, Artist] = {}
        for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
            _draw(axes, panel, names)
            legend |= {str(line.get_label()): line for line in axes.get_lines()}
        figure.legend(handles=legend.values(), loc="outside lower center", ncols=5, frameon=False)

    return _chart(title, draw, note)


def speed_chart(title: str, points: Mapping[str, tuple[float, float]], note: str) -> Chart:
    """Each model's documents a second, and its F1."""

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for (name, point), colour, marker in zip(points.items(), cycle(_COLOURS), cycle("osD^v")):
            axes.plot(*point, marker, color=colour, label=name, markersize=7)
        rates = [rate for rate, _ in points.values()] or [1]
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


def _draw(axes: Axes, panel: Panel, names: list[str]) -> None:
    for line in panel.lines:
        x, y = list(line.points), list(line.points.values())
        colour = _QUOTED if line.quoted else _COLOURS[names.index(line.name) % len(_COLOURS)]
        axes.plot(x, y, "o--" if line.quoted else "o-", color=colour, label=line.name, markersize=3.5)
        if line.spread:
            low, high = ([at + sign * by for at, by in zip(y, line.spread, strict=True)] for sign in (-1, 1))
            axes.fill_between(x, low, high, color=colour, alpha=0.15, linewidth=0)
    axes.set(title=panel.title, xlabel=panel.x_label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(axis="y", color="#e6e6e6")
