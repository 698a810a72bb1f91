"""Glossary files of every format, as tables or as the entries of a termbase."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from twinlex.glossary import fields
from twinlex.glossary.entries import Entry
from twinlex.sources import limits
from twinlex.sources.faults import DAMAGED, OTHER_FORMAT, Unreadable, as_damage
from twinlex.sources.streams import Stream, check_size, first_bytes, read_text
from twinlex.sources.tables import Row, limited, read_sheets, trimmed_rows

if TYPE_CHECKING:
    from twinlex.sources.markup import Element

Table = list[Row]

_DASH = re.compile(r"\s(?:[-–—=→]|::|->|=>|<->)\s|\s?[—=→]\s?|:\s")
_XML_ROOT = re.compile(rb"<(?:\w+:)?(martif|tbx|mtf|tmx|rdf)[\s>]", re.IGNORECASE)
_TURTLE = re.compile(rb"^\s*(?:@?prefix\s+[\w.-]*:\s*<|<[^<>\s]+>\s+<http)", re.IGNORECASE | re.MULTILINE)
_MOST_COLUMNS = 200


def read_termbase(stream: Stream, suffix: str) -> list[Entry] | None:
    """None for a file of another kind."""
    check_size(stream, limits.MARKUP_BYTES)
    head = first_bytes(stream)
    root = match[1].lower().decode() if head.startswith(b"<") and (match := _XML_ROOT.search(head)) else None
    if not root and (suffix in (".ttl", ".nt") or _TURTLE.search(head)):
        return _thesaurus(read_text(stream).replace("\r", "\n"), "turtle")
    if not root and suffix not in (".tbx", ".tmx"):
        return None
    from twinlex.glossary.termbases import DIALECTS, termbase_entries
    from twinlex.sources.office import parse_xml

    text = read_text(stream).lstrip()
    with as_damage("termbase"):  # This also refuses entities that swell, over which rdflib would take minutes.
        document = parse_xml(io.BytesIO(text.encode()), "utf-8")
    return _thesaurus(text, "xml") if root == "rdf" else list(termbase_entries(document, DIALECTS[root or suffix[1:]]))


def _thesaurus(text: str, syntax: str) -> list[Entry]:
    from twinlex.glossary.thesauri import thesaurus_entries

    return list(thesaurus_entries(text, syntax))


def read_tables(stream: Stream, suffix: str) -> list[Table]:
    head = first_bytes(stream)
    if head.startswith(b"%PDF-") or suffix in (".doc", ".docx", ".odt", ".rtf"):
        raise Unreadable(OTHER_FORMAT, "not a glossary format. Copy its table into a spreadsheet.")
    if suffix in (".sdltb", ".jsonld"):
        raise Unreadable(OTHER_FORMAT, "not a format that twinlex reads. Export it as TBX, MultiTerm XML or Turtle.")
    if suffix in (".html", ".htm", ".xhtml") or re.match(rb"<(!doctype|html|table|\?xml)", head, re.IGNORECASE):
        return _html_tables(read_text(stream))
    if suffix in (".json", ".jsonl"):
        return [_json_table(stream, suffix)]
    lines = [line for line in head.decode(errors="replace").splitlines() if line.strip() and line[0] != "#"]
    dashed = sum(bool(_DASH.search(line)) for line in lines) > 0.7 * len(lines)
    if dashed and suffix != ".csv" and not any("\t" in line for line in lines):
        return [_dashed(read_text(stream).splitlines())]
    return [list(_split_at_spaces(list(limited(sheet)))) for sheet in read_sheets(stream, fill_down=True)]


def _split_at_spaces(rows: Table) -> Iterator[Row]:
    """MUSE's and VecMap's lists have tabs on some lines and spaces on others, and may end in a score."""
    one_column = sum(row.loose and " " not in row.cells[0] for row in rows) > len(rows) / 4
    for row in rows:
        if one_column or not row.loose:
            yield row
        elif not row.cells[0].startswith("#"):
            cells = re.split(" {2,}" if "  " in row.cells[0] else " ", row.cells[0])
            paired = len(cells) == 2 or (len(cells) == 3 and re.fullmatch(r"[\d.e-]+", cells[2]))
            yield Row(row.line, cells[:2], 2) if paired else row


def _dashed(lines: Iterable[str]) -> Table:
    def sides(line: str) -> list[str]:
        return line.split(" :: ") if " :: " in line else _DASH.split(line.lstrip("•*- "), 2)

    return list(limited(trimmed_rows(enumerate(map(sides, lines), 1))))


def _json_table(stream: Stream, suffix: str) -> Table:
    from twinlex.sources.records import json_records

    records = []
    for line, record in json_records(stream, suffix):
        if not isinstance(record, dict):
            example = 'expected an object such as {"de": "Lager", "en": "bearing"}.'
            raise record if isinstance(record, Unreadable) else Unreadable(DAMAGED, example, line)
        records.append(
            (line or 0, {key: _json_cell(value) for key, value in record.items()} | {fields.VERBATIM: "yes"})
        )
    header = list(dict.fromkeys(key for _, record in records for key in record))[:_MOST_COLUMNS]
    rows = ((line, [record.get(key, "") for key in header]) for line, record in records)
    return list(limited(trimmed_rows([(0, header), *rows])))


def _json_cell(value: object) -> str:
    values = value if isinstance(value, list) else [value]
    return "\n".join(str(one) for one in values if isinstance(one, str | bool))


def _html_tables(page: str) -> list[Table]:
    """The page's glossary: its tables taken together, as there may be one for each letter, or else its list."""
    from twinlex.sources.markup import main_content, paragraphs, parse_html

    def cell(element: "Element") -> str:
        return "\n".join(paragraphs(element, keep_links=True))

    content = main_content(parse_html(page))
    for footnote in content.xpath(".//sup[a]"):
        footnote.clear(keep_tail=True)
    by_width = defaultdict(list)
    spanning: dict[int, tuple[int, str]] = {}  # By column: how many more rows a cell reaches over, and its text.
    for row in content.xpath(".//tr[not(.//table)]"):
        cells = [(_row_span(one), cell(one)) for one in row.xpath("td | th")]
        for column, above in spanning.items():
            cells.insert(column, above)
        spanning = {column: (rows - 1, text) for column, (rows, text) in enumerate(cells[:_MOST_COLUMNS]) if rows > 1}
        if len(cells) > 1:
            by_width[len(cells)].append((row.sourceline, [text for _, text in cells]))
    defined = [
        (meaning.sourceline, [cell(term), cell(meaning)])
        for meaning in content.iter("dd")
        for term in meaning.xpath("preceding-sibling::dt[1]")
    ]
    marked = [
        (item.sourceline, [term, whole.removeprefix(term).lstrip(" \n:-–—=")])
        for item in content.xpath("(.//li | .//p | .//div)[*[1][self::b or self::strong or self::span or self::em]]")
        if (term := cell(item[0])) and (whole := cell(item)).startswith(term) and whole.count("\n") <= 1
    ]
    lists: list[Iterable[Row]] = [
        _dashed(paragraphs(content, keep_links=True)),
        *map(trimmed_rows, (defined, marked, *by_width.values())),
    ]
    return [max(([row for row in rows if len(row.cells) > 1] for rows in reversed(lists)), key=len)]


def _row_span(cell: "Element") -> int:
    return int(span[0]) if (span := re.match(r"\d{1,5}", cell.get("rowspan", ""))) else 1
