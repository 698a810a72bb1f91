"""A picture of a model, written as PNG, SVG or HTML."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from twinlex.errors import InputError
from twinlex.evaluation.neighbourhood import vocabularies
from twinlex.evaluation.terms import TermList, read_terms
from twinlex.evaluation.translation import score_translations
from twinlex.lang.codes import language_name
from twinlex.model import Model, load
from twinlex.plots.layout import Point, locate, nearest_map, neighbourhood_map
from twinlex.storage import StrPath, atomic_file, folder_kind
from twinlex.vectors import Vectors

if TYPE_CHECKING:
    from matplotlib.figure import Figure

log = logging.getLogger(__name__)


def plot(
    model: Model | StrPath | None,
    terms: str | Sequence[str],
    out: StrPath,
    *,
    source: str | None = None,
    k: int = 10,
    suggestions: bool = False,
) -> list[Point]:
    """The study's t-SNE of each term and its k nearest of either language, or else of what `suggest` offers."""
    _check_format(out)
    model = model if isinstance(model, Model) else load(model)
    terms = [terms] if isinstance(terms, str) else list(terms)
    points = (neighbourhood_map if suggestions else nearest_map)(model, terms, source=source, k=k)
    unknown = ", ".join(f'"{term}"' for term in terms if locate(model, term, source) is None)
    if not points:
        raise InputError(f"There is nothing to draw: the model does not know {unknown or 'an empty query'}.")
    if unknown:
        log.warning(f"Left out, as the model does not know it: {unknown}")

    from twinlex.plots.maps import draw_map

    title = ", ".join(point.term for point in points if point.query)
    caption = "Laid out by t-SNE: near terms are used alike. The axes and long distances have no meaning."
    _write(partial(draw_map, points, model.languages), out, title, caption, points)
    return points


def plot_losses(trained: Model | Vectors | StrPath | None, out: StrPath) -> None:
    """The mean loss of each epoch, for a model or for vectors."""
    _check_format(out)
    if not isinstance(trained, Model | Vectors):
        trained = Vectors.open(trained) if trained and folder_kind(trained) == "vectors" else load(trained)
    trainings = (
        {trained.language: trained.training} if isinstance(trained, Vectors) else trained.info.get("training", {})
    )
    losses = {language_name(name): run["losses"] for name, run in sorted(trainings.items()) if run.get("losses")}
    if len(losses) == 2 and len({tuple(values) for values in losses.values()}) == 1:  # The naive model trains once.
        losses = {" and ".join(losses): next(iter(losses.values()))}
    if not losses:
        raise InputError("No losses are recorded: twinlex did not train these vectors.")

    from twinlex.plots.charts import draw_losses

    caption = "The mean loss of negative sampling in each pass over the text."
    _write(partial(draw_losses, losses), out, "Loss per epoch", caption)


def plot_hits(model: Model | StrPath | None, terms: StrPath | TermList, out: StrPath) -> None:
    """How often test terms are translated rightly, against how often they occur."""
    _check_format(out)
    listed = read_terms(terms)
    model = model if isinstance(model, Model) else load(model)
    scores = score_translations(model, listed.resolved(vocabularies(model), model.rules))
    if not scores.curve:
        raise InputError(f"Neither the model nor {listed.name} has a word count for any of the terms.")

    from twinlex.plots.charts import Hits, draw_hits

    curves = {
        name: [Hits(part.median_count, part.precision[k]) for part in scores.curve]
        for name, k in (("in the first ten", 10), ("first", 1))
    }
    caption = f"Terms of {Path(listed.name).name} in equal parts, each at its median count, with 95% intervals."
    if uncounted := scores.groups[scores.main].n - sum(part.n for part in scores.curve):
        log.warning(left_out := f"Left out: {uncounted:,} terms with a count of 0.")
        caption += f" {left_out}"
    _write(partial(draw_hits, curves, "a right translation comes"), out, "Hits against word count", caption)


def _check_format(out: StrPath) -> None:
    if Path(out).suffix.lower() not in (".png", ".svg", ".html"):
        raise InputError(f"Cannot tell which kind of picture {out} should be. End its name in .png, .svg or .html.")


def _write(draw: "Callable[..., Figure]", out: StrPath, title: str, caption: str, points: Sequence[Point] = ()) -> None:
    from twinlex.plots.style import png, svg

    kind = Path(out).suffix.lower()
    with atomic_file(out) as file:
        if kind == ".html":
            from twinlex.plots.pages import render

            file.write(render("twinlex.plots", "picture.html", draw=draw, title=title, caption=caption, points=points))
        else:
            file.write(png(draw()) if kind == ".png" else svg(draw()).encode())
