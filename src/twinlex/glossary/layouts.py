"""Glossary files of every format, as tables."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from twinlex.sources import limits
from twinlex.sources.faults import DAMAGED, OTHER_FORMAT, Unreadable, as_damage
from twinlex.sources.streams import HEAD, Stream, check_size, read_text
from twinlex.sources.tables import Row, limited, read_sheets, trimmed_rows

if TYPE_CHECKING:
    from twinlex.sources.markup import Element

Table = list[Row]

_DASH = re.compile(r"\s(?:[-–—=→]|::|->|=>|<->)\s|\s?[—=→]\s?|:\s")
_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_DEPRECATED = re.compile("deprecated|superseded|notRecommended|forbidden", re.IGNORECASE)


def read_tables(stream: Stream, suffix: str) -> list[Table]:
    check_size(stream, limits.MARKUP_BYTES)
    head = stream.peek(HEAD).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if head.startswith(b"%PDF-") or suffix in (".doc", ".docx", ".odt", ".rtf"):
        raise Unreadable(OTHER_FORMAT, "not a glossary format. Copy its table into a spreadsheet.")
    if suffix == ".tbx" or (head.startswith(b"<") and re.search(rb"<(martif|tbx)\b", head)):
        return [_tbx_table(read_text(stream))]
    if suffix in (".html", ".htm", ".xhtml") or re.match(rb"<(!doctype|html|table|\?xml)", head, re.IGNORECASE):
        return _html_tables(read_text(stream))
    if suffix in (".json", ".jsonl"):
        return [_json_table(stream, suffix)]
    lines = [line for line in head.decode(errors="replace").splitlines() if line.strip()]
    if suffix != ".csv" and b"\t" not in head and sum(bool(_DASH.search(line)) for line in lines) > 0.7 * len(lines):
        return [_dashed(read_text(stream).splitlines())]
    return [list(_split_at_spaces(list(limited(sheet)))) for sheet in read_sheets(stream)]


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
    return list(trimmed_rows((number, _DASH.split(line.lstrip("•*- "), 2)) for number, line in enumerate(lines, 1)))


def _json_table(stream: Stream, suffix: str) -> Table:
    from twinlex.sources.records import json_records

    records = []
    for line, record in json_records(stream, suffix):
        if not isinstance(record, dict):
            example = 'expected an object such as {"de": "Lager", "en": "bearing"}.'
            raise record if isinstance(record, Unreadable) else Unreadable(DAMAGED, example, line)
        records.append({key: [value] for key, value in record.items() if isinstance(value, str)})
    return _with_header(records)


def _tbx_table(text: str) -> Table:
    from twinlex.sources.office import parse_xml

    with as_damage("TBX file"):
        root = parse_xml(io.BytesIO(text.lstrip().encode()), "utf-8")
    entries = []
    for entry in root.iter("{*}termEntry", "{*}conceptEntry"):
        terms = defaultdict(list)
        for section in entry.iter("{*}langSet", "{*}langSec"):
            language = (section.get(_XML_LANGUAGE) or section.get("lang") or "").lower()
            for term in section.iter("{*}term"):
                notes = term.getparent().iter("{*}termNote", "{*}administrativeStatus")
                if not any(_DEPRECATED.match((note.text or "").strip()) for note in notes):
                    terms[re.split("[-_]", language)[0]].append(" ".join("".join(term.itertext()).split()))
        entries.append(dict(terms))
    return _with_header(entries)


def _with_header(entries: list[dict[str, list[str]]]) -> Table:
    header = list(dict.fromkeys(key for entry in entries for key in entry))[:200]
    rows = (["\n".join(entry.get(key, ())) for key in header] for entry in entries)
    return list(trimmed_rows(enumerate([header, *rows])))


def _html_tables(page: str) -> list[Table]:
    """The page's glossary: its tables taken together, as there may be one for each letter, or else its list."""
    from twinlex.sources.markup import main_content, paragraphs, parse_html

    def cell(element: "Element") -> str:
        return "\n".join(paragraphs(element, keep_links=True))

    content = main_content(parse_html(page))
    for footnote in content.xpath(".//sup[a]"):
        footnote.clear(keep_tail=True)
    by_width = defaultdict(list)
    for row in content.xpath(".//tr[not(.//table)]"):
        if len(cells := row.xpath("td | th")) > 1:
            by_width[len(cells)].append((row.sourceline, list(map(cell, cells))))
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
