"""Answers as tables in a notebook."""

from collections.abc import Iterable, Mapping
from html import escape

MOST_ROWS = 200


def html_table(records: Iterable[Mapping[str, object]], *captions: str | None) -> str:
    """For `_repr_html_`: a row for each JSON object, under lines such as the query and its note."""
    rows = list(records)
    shown = [{name: _plain(value) for name, value in row.items()} for row in rows[:MOST_ROWS]]
    names = dict.fromkeys(name for row in shown for name in row)
    columns = [name for name in names if any(row.get(name) for row in shown)]
    cut = f"The first {MOST_ROWS} of {len(rows):,} rows." if len(rows) > MOST_ROWS else None
    lines = "".join(f"<p>{escape(line)}</p>" for line in (*captions, cut) if line)
    head = _row("th", columns)
    body = "".join(_row("td", [row.get(name, "") for name in columns]) for row in shown)
    table = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>" if columns else ""
    # Without these classes, MathJax would typeset what stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{lines}{table}</div>'


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in cells) + "</tr>"


def _plain(value: object) -> str:
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case float():
            return f"{value:.2f}"
        case Mapping():
            return ", ".join(f"{name}: {text}" for name, one in value.items() if (text := _plain(one)))
        case list() | tuple():
            return "; ".join(map(_plain, value))
    return str(value)
