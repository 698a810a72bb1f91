"""The study's picture: a query and its neighbours, laid out by t-SNE."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from twinlex.lang.codes import language_name
from twinlex.plots.labels import separate
from twinlex.plots.layout import Point
from twinlex.plots.style import FONT_SIZE, LANGUAGE_COLOURS, MAP_WIDTH, MUTED, PHONE_WIDTH, QUERY

_MARKERS = "os"
_LONGEST_LABEL = 48
# In typographic points, as the canvas is.
_MARKER_ROOM, _GAP, _MARGIN, _LEGEND = 11, 7, 14, 24
_AREA_A_POINT = 3700
_ASPECT = 0.58


def draw_map(points: Sequence[Point], languages: Sequence[str], width: float = MAP_WIDTH) -> Figure:
    """The canvas grows until every label has a place of its own."""
    languages = sorted(languages)
    labels = [_label(point.term) for point in points]
    fonts = [
        FontProperties(family="DejaVu Sans", size=FONT_SIZE, weight="bold" if p.query else "normal") for p in points
    ]
    sizes = np.array([_box(label, font) for label, font in zip(labels, fonts, strict=True)])
    inner, area = width - 2 * _MARGIN, _AREA_A_POINT * max(len(points), 20)
    canvas = np.array([inner, area / inner])
    if canvas[1] > _ASPECT * inner and width > PHONE_WIDTH:  # Only a phone prefers height to width.
        canvas = np.sqrt(area * np.array([1 / _ASPECT, _ASPECT]))
    centres, canvas = separate(np.array([(point.x, point.y) for point in points]), sizes, canvas)

    low, high = np.array([-_MARGIN, -_MARGIN - _LEGEND]), canvas + _MARGIN
    figure = Figure(tuple((high - low) / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
    for point, label, font, (x, y), size in zip(points, labels, fonts, centres, sizes, strict=True):
        side, left = languages.index(point.language), x - (size[0] - _GAP) / 2
        colour = QUERY if point.query else LANGUAGE_COLOURS[side]
        axes.plot(left + 3, y, _MARKERS[side], color=colour, markersize=6.5 - side + 1.5 * point.query)
        axes.text(left + _MARKER_ROOM, y - FONT_SIZE * 0.3, label, color=colour, font=font, parse_math=False)
    keys = zip(("query", *map(language_name, languages)), "o" + _MARKERS, (QUERY, *LANGUAGE_COLOURS), strict=True)
    figure.legend(
        handles=[Line2D([], [], label=name, marker=marker, color=colour, ms=5, ls="") for name, marker, colour in keys],
        loc="lower center",
        ncols=3,
        frameon=False,
        fontsize=FONT_SIZE,
        labelcolor=MUTED,
        handletextpad=0,
    )
    return figure


def _box(label: str, font: FontProperties) -> tuple[float, float]:
    width, _, _ = text_to_path.get_text_width_height_descent(label, font, ismath=False)
    return _MARKER_ROOM + width * 1.04 + _GAP, FONT_SIZE * 1.5


def _label(term: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in term)
    return shown if len(shown) <= _LONGEST_LABEL else shown[: _LONGEST_LABEL - 1] + "…"
