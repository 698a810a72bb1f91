"""Findings as one page to hand to a colleague. It has no script, and loads nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2

from twinlex.lang import language_name
from twinlex.storage import StrPath
from twinlex.storage.files import atomic_file

if TYPE_CHECKING:
    from twinlex.scouting.findings import Findings
    from twinlex.search import Hit

_YEARS_DRAWN = 15


def write_report(findings: "Findings", path: StrPath) -> None:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters.update(language_name=language_name, pieces=_pieces, web_address=_web_address)
    template = environment.from_string((Path(__file__).parent / "report.html").read_text("utf-8"))
    languages = [term.language for concept in findings.concepts for term in concept.terms]
    last = max((int(year) for lead in findings.leads for year in lead.years or ()), default=None)
    page = template.render(
        findings=findings,
        languages=list(dict.fromkeys([*languages, *(lead.language for lead in findings.leads)])),
        years=[] if last is None else [str(year) for year in range(last + 1 - _YEARS_DRAWN, last + 1)],
    )
    with atomic_file(path) as file:
        file.write(page.encode("utf-8", "replace"))


def _pieces(hit: "Hit") -> Iterator[tuple[str, bool]]:
    """The snippet, cut where its marks begin and end."""
    cuts = [0, *(at for mark in hit.marks for at in mark), len(hit.snippet)]
    return ((hit.snippet[cuts[place] : cuts[place + 1]], place % 2 == 1) for place in range(len(cuts) - 1))


def _web_address(url: str | None) -> str | None:
    """A document's address comes from its file, and "javascript:" must not become a link."""
    return url if url and url.lower().startswith(("http://", "https://")) else None
