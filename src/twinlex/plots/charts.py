"""Loss per epoch, and hits against word count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from twinlex.evaluation.statistics import Share
from twinlex.plots.style import FONT_SIZE, INK, LANGUAGE_COLOURS, SERIES_COLOURS, chart


@dataclass(frozen=True)
class Hits:
    count: float
    share: Share


def draw_losses(losses: Mapping[str, Sequence[float]]) -> Figure:
    figure, axes = chart("epoch", "mean loss", 3.2)
    for (name, values), colour in zip(losses.items(), cycle(LANGUAGE_COLOURS)):
        marker = "o" if len(values) <= 20 else ""
        axes.plot(range(1, len(values) + 1), values, color=colour, marker=marker, markersize=4, linewidth=2, label=name)
    axes.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    return _with_legend(figure)


def draw_hits(curves: Mapping[str, Sequence[Hits]], y_label: str) -> Figure:
    """Up to two curves come with their 95% intervals. More would hide each other."""
    figure, axes = chart("occurrences of the word in the corpus", y_label, 4.2)
    for (name, curve), colour in zip(curves.items(), cycle(SERIES_COLOURS)):
        counts, shares = [hits.count for hits in curve], [hits.share for hits in curve]
        values = [share.value for share in shares]
        axes.plot(counts, values, color=colour, marker="o", markersize=4, linewidth=2, label=name, clip_on=False)
        if len(curves) <= 2:
            bounds = [share.low for share in shares], [share.high for share in shares]
            axes.fill_between(counts, *bounds, color=colour, alpha=0.1, linewidth=0)
    axes.set(xscale="log", ylim=(0, 1))
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), major_formatter=StrMethodFormatter("{x:,.0f}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return _with_legend(figure)


def _with_legend(figure: Figure) -> Figure:
    figure.legend(loc="outside right upper", frameon=False, fontsize=FONT_SIZE - 1, labelcolor=INK, handlelength=1.4)
    return figure
