"""One look for every picture, and pictures as PNG and SVG."""

import io
import re

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, MUTED, RULE = "#1c2330", "#667085", "#e4e7ec"
QUERY = "#d92d20"
LANGUAGE_COLOURS = ("#b25e09", "#1d5fd1")
SERIES_COLOURS = (
    "#1d5fd1",
    "#b25e09",
    "#0e8a6b",
    "#8b46c9",
    "#d92d20",
    "#0b9ac2",
    "#c2399a",
    "#7a8a12",
    "#475467",
    "#98a2b3",
)
FONT_SIZE = 10
# In typographic points. A page shows each as one pixel at least.
CHART_WIDTH, MAP_WIDTH, PHONE_WIDTH = 690, 468, 310

# Text is measured in DejaVu Sans, which comes with matplotlib. These are all narrower, so labels still cannot collide.
_SCREEN_FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"


def chart(x_label: str, y_label: str, width: float, height: float) -> tuple[Figure, Axes]:
    figure = Figure((width / 72, height / 72), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(MUTED)
    axes.tick_params(which="both", length=0, pad=6, labelcolor=MUTED, labelsize=FONT_SIZE)
    axes.grid(axis="y", color=RULE)
    axes.set_axisbelow(True)
    axes.set_xlabel(x_label, color=MUTED, fontsize=FONT_SIZE, labelpad=6)
    axes.set_ylabel(y_label, color=MUTED, fontsize=FONT_SIZE, labelpad=6)
    return figure, axes


def png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=200, metadata={"Software": None})
    return buffer.getvalue()


def svg(figure: Figure) -> str:
    """An <svg> element whose text stays text. It serves as a file and inside a page."""
    buffer = io.StringIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "twinlex"}):
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    drawn = buffer.getvalue()
    return re.sub(r"'DejaVu Sans'[^;\"<]*", _SCREEN_FONTS, drawn[drawn.index("<svg") :])
