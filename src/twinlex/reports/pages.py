"""Self-contained HTML pages, from the templates beside this file."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from twinlex.languages import language_name
from twinlex.reports.style import svg


def render(template: str, **values: Any) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("twinlex.reports"),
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
        duration=_duration,
        stem=lambda path: Path(path).stem,
        lookup=lambda key, table: table[key],
    )
    return environment.get_template(template).render(values).encode()


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    if seconds < 600:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
