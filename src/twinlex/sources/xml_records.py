"""Patents and papers in XML. Bulk files hold many, or string whole XML documents together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lxml import etree

from twinlex.sources import limits
from twinlex.sources.faults import DAMAGED, Unreadable
from twinlex.sources.markup import Element
from twinlex.sources.records import Records
from twinlex.sources.streams import Stream, decode, line_blocks


@dataclass(frozen=True)
class Schema:
    """XPaths from a record's element, without namespaces."""

    elements: str
    texts: dict[str, str]
    """Each gives elements, which may name their language."""
    values: dict[str, tuple[str, ...]]
    """The first that gives a string counts."""


_REFERENCE = "(.//publication-reference/document-id)[1]"
_SCHEMAS = (
    Schema(  # WIPO's ST.36, as the US, European and German offices and the EPO's Open Patent Services write it
        "us-patent-grant us-patent-application ep-patent-document wo-patent-document de-patent-document "
        "patent-document exchange-document fulltext-document",
        {"title": ".//invention-title | .//B542", "abstract": "abstract", "description": "description"}
        | {"claims": "claims"},
        {
            "date": ("@date-publ", f"{_REFERENCE}/date", ".//publication-reference//date", "@date"),
            "publication number": (
                "concat(self::*[@doc-number]/@country, @doc-number, self::*[@doc-number]/@kind)",
                f"concat({_REFERENCE}/country, {_REFERENCE}/doc-number, {_REFERENCE}/kind)",
            ),
        },
    ),
    Schema(  # US grants of 2001 to 2004
        "PATDOC",
        {"title": ".//B540", "abstract": "SDOAB", "description": "SDODE", "claims": "SDOCL/CL"},
        {"date": (".//B140",), "publication number": ("concat(.//B190, .//B110, .//B130)",)},
    ),
    Schema(  # US applications of 2001 to 2004
        "patent-application-publication",
        {"title": ".//title-of-invention", "abstract": "subdoc-abstract", "description": "subdoc-description"}
        | {"claims": "subdoc-claims"},
        {"date": (".//document-date",), "publication number": ("concat('US', .//doc-number, .//kind-code)",)},
    ),
    Schema(
        "PubmedArticle",
        {"title": ".//ArticleTitle", "abstract": ".//Abstract"},
        {
            "date": ("concat(.//PubDate/Year, ' ', .//PubDate/Month, ' ', .//PubDate/Day)", ".//MedlineDate"),
            "doi": ("PubmedData/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']"),
            "pmid": (".//PMID",),
        },
    ),
)
_BY_ELEMENT = {element: schema for schema in _SCHEMAS for element in schema.elements.split()}
OPENING = re.compile(rf"\s*<(?s:.*?)(?:(?<=[<:])|DOCTYPE )(?:{'|'.join(_BY_ELEMENT)})[\s>]")

_BLOCKS = "p heading claim claim-text li dt dd entry br paragraph PARA CLMSTEP H AbstractText".split()
_NOT_TEXT = "maths math chemistry img number CWU math-cwu chemistry-cwu CopyrightInformation".split()
_LANGUAGE = "string(preceding-sibling::*[1][self::B541] | self::*[not(self::B542)]/ancestor-or-self::*[@lang][1]/@lang)"
_DECLARATION = "<?xml "
_BREAK = "\N{PARAGRAPH SEPARATOR}"
_xpath = cache(etree.XPath)


def xml_records(stream: Stream) -> Records:
    """A damaged XML document costs only its own records."""
    parser: etree.XMLPullParser | None = None
    start = line = 1
    size = 0
    for piece in _pieces(stream):
        try:
            if parser is not None and (not piece or piece.startswith(_DECLARATION)):
                parser.close()
        except etree.XMLSyntaxError as error:
            yield start, _damage(error, start)
        if piece.startswith(_DECLARATION) or (line == 1 and parser is None and piece.strip()):
            parser, start, size = _parser(), line, 0
        line += piece.count("\n")
        if parser is None or not piece:
            continue
        if (size := size + len(piece)) > limits.RECORD_BYTES:
            raise limits.too_large("has a record larger than", limits.RECORD_BYTES, start)
        fault = None
        try:
            parser.feed(piece.encode())
        except etree.XMLSyntaxError as error:
            fault = _damage(error, start)
        for _, element in parser.read_events():
            yield start + (element.sourceline or 1) - 1, _record(element)
            element.clear()
            size = 0
        if fault:
            yield start, fault
            parser = None


def _pieces(stream: Stream) -> Iterator[str]:
    """Cut before each XML declaration. An empty one ends them."""
    for block in line_blocks(stream):
        first, *others = decode(block).replace("\N{BYTE ORDER MARK}", "").split(_DECLARATION)
        yield from filter(None, [first, *(_DECLARATION + other for other in others)])
    yield ""


def _parser() -> etree.XMLPullParser:
    """Without entities, so that no file is fetched and nothing swells."""
    tags = [f"{{*}}{element}" for element in _BY_ELEMENT]
    return etree.XMLPullParser(
        tag=tags, encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )


def _damage(error: etree.XMLSyntaxError, start: int) -> Unreadable:
    cause = re.sub(r", line \d+.*", "", error.msg)[:200]
    return Unreadable(DAMAGED, f"damaged or cut short XML ({cause}).", start + max(error.lineno or 1, 1) - 1)


def _record(root: Element) -> dict[str, object]:
    if root.tag[0] == "{":
        for element in root.iter("{*}*"):
            element.tag = element.tag.rpartition("}")[2]
    schema = _BY_ELEMENT[root.tag]
    record: dict[str, object] = {
        name: next(filter(None, (_xpath(f"normalize-space({path})")(root) for path in paths)), None)
        for name, paths in schema.values.items()
    }
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    for name, path in schema.texts.items():
        record[name] = [{"lang": _xpath(_LANGUAGE)(part), "text": _text(part)} for part in _xpath(path)(root)]
    return record


def _text(part: Element) -> str:
    for block in part.iter(*_BLOCKS):
        block.text, block.tail = _BREAK + (block.text or ""), _BREAK + (block.tail or "")
    paragraphs = "".join(part.itertext()).split(_BREAK)
    return "\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))
