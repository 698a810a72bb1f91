"""Self-contained HTML pages."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from matplotlib.figure import Figure

from twinlex.lang.codes import language_name
from twinlex.plots.style import PHONE_WIDTH, svg
from twinlex.progress import duration


def render(package: str, template: str, **values: Any) -> bytes:
    """A template of this package, which may extend our page.html."""
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in (package, "twinlex.plots")]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        svg=_legible,
        responsive=lambda draw: _legible(draw(), "wide") + _legible(draw(width=PHONE_WIDTH), "slim"),
        language=language_name,
        whole="{:,.0f}".format,
        percent="{:.0%}".format,
        two="{:.2f}".format,
        duration=lambda seconds: "–" if seconds is None else duration(seconds),
        stem=lambda path: Path(path).stem,
        lookup=lambda key, table: table[key],
    )
    return environment.get_template(template).render(values).encode()


def _legible(figure: Figure, screen: str = "") -> Markup:
    """It scrolls rather than shrink below its natural width."""
    return Markup(
        f'<div class="picture {screen}" style="--width: {figure.get_figwidth() * 72:.0f}px">{svg(figure)}</div>'
    )
