"""Self-contained HTML pages."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from twinlex.lang.codes import language_name
from twinlex.plots.style import svg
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
        svg=lambda figure: Markup(svg(figure)),
        language=language_name,
        whole="{:,.0f}".format,
        percent="{:.0%}".format,
        two="{:.2f}".format,
        duration=lambda seconds: "–" if seconds is None else duration(seconds),
        stem=lambda path: Path(path).stem,
        lookup=lambda key, table: table[key],
    )
    return environment.get_template(template).render(values).encode()
