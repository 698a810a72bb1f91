"""Loss per epoch, and hits against word count."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from twinlex.evaluation.statistics import Share
from twinlex.plots.style import CHART_WIDTH, FONT_SIZE, INK, LANGUAGE_COLOURS, SERIES_COLOURS, chart

_DECADE_FOR_THREE_TICKS = 180
_LEGEND_ROW = 16


@dataclass(frozen=True)
class Hits:
    count: float
    share: Share


def draw_losses(losses: Mapping[str, Sequence[float]], width: float = CHART_WIDTH) -> Figure:
    figure, axes = chart("epoch", "mean loss", width, 230)
    for (name, values), colour in zip(losses.items(), cycle(LANGUAGE_COLOURS)):
        marker = "o" if len(values) <= 20 else ""
        axes.plot(range(1, len(values) + 1), values, color=colour, marker=marker, markersize=4, linewidth=2, label=name)
    axes.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    return _with_legend(figure)


def draw_hits(curves: Mapping[str, Sequence[Hits]], y_label: str, width: float = CHART_WIDTH) -> Figure:
    """Up to two curves come with their 95% intervals. More would hide each other."""
    figure, axes = chart("occurrences of the word in the corpus", y_label, width, 300)
    for (name, curve), colour in zip(curves.items(), cycle(SERIES_COLOURS)):
        counts, shares = [hits.count for hits in curve], [hits.share for hits in curve]
        values = [share.value for share in shares]
        axes.plot(counts, values, color=colour, marker="o", markersize=4, linewidth=2, label=name, clip_on=False)
        if len(curves) <= 2:
            bounds = [share.low for share in shares], [share.high for share in shares]
            axes.fill_between(counts, *bounds, color=colour, alpha=0.1, linewidth=0)
    axes.set(xscale="log", ylim=(0, 1))
    least, most = axes.get_xlim()
    roomy = width / math.log10(most / least) > _DECADE_FOR_THREE_TICKS
    axes.xaxis.set(
        major_locator=LogLocator(subs=(1, 2, 5) if roomy else (1,)), major_formatter=StrMethodFormatter("{x:,.0f}")
    )
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return _with_legend(figure)


def _with_legend(figure: Figure) -> Figure:
    """Beside a wide chart, and beneath a narrow one."""
    beneath = figure.get_figwidth() * 72 < CHART_WIDTH / 2
    if beneath:
        figure.set_figheight(figure.get_figheight() + len(figure.axes[0].lines) * _LEGEND_ROW / 72)
    figure.legend(
        loc="outside lower left" if beneath else "outside right upper",
        frameon=False,
        fontsize=FONT_SIZE,
        labelcolor=INK,
        handlelength=1.4,
    )
    return figure
