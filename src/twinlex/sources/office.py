"""Word, PowerPoint and OpenDocument text files."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from lxml import etree

from twinlex.sources.dates import parse_date
from twinlex.sources.document import Document
from twinlex.sources.faults import Unreadable, as_damage
from twinlex.sources.office_styles import show_opendocument, show_slide, show_word
from twinlex.sources.streams import Allowance

_TEXT_PART = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml|ppt/slides/slide\d+\.xml|content\.xml")
_MARKS = {"tab": " ", "s": " ", "br": " ", "cr": " ", "line-break": " ", "noBreakHyphen": "-"}
# Deleted and moved text of tracked changes, field codes, the second copy of a text box, positions, and notes' numbers.
_NOT_TEXT = (
    "del moveFrom instrText Fallback tracked-changes annotation posOffset align note-citation hidden-text".split()
)
_STYLE_PARTS = ("word/styles.xml", "styles.xml")


def read_office(data: bytes) -> Document:
    with as_damage("Office document"), open_package(data) as package:
        names = sorted(
            filter(_TEXT_PART.fullmatch, package.namelist()), key=lambda name: ("notes" in name, len(name), name)
        )
        styles = [parse_xml(package.open(name)) for name in _STYLE_PARTS if name in package.namelist()]
        text = "\n".join(paragraph for name in names for paragraph in _paragraphs(package.open(name), styles))
        properties = [name for name in ("docProps/core.xml", "meta.xml") if name in package.namelist()]
        if not properties:
            return Document(text)
        found = parse_xml(package.open(properties[0]))
        date = parse_date(found.findtext(".//{*}created") or found.findtext(".//{*}creation-date"))
        return Document(text, title=(found.findtext(".//{*}title") or "").strip() or None, date=date)


def open_package(data: bytes) -> zipfile.ZipFile:
    check_not_encrypted(data)
    package = zipfile.ZipFile(io.BytesIO(data))
    Allowance(len(data)).check(sum(part.file_size for part in package.infolist()))
    return package


def check_not_encrypted(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0") and "EncryptedPackage".encode("utf-16-le") in data:
        raise Unreadable("encrypted", "encrypted. Save a copy without the password.")


def parse_xml(stream: IO[bytes], encoding: str | None = None) -> etree._Element:
    """Without entities, so that no file is fetched and nothing swells."""
    parser = etree.XMLParser(encoding=encoding, resolve_entities=False, no_network=True, remove_comments=True)
    return etree.parse(stream, parser).getroot()


def _paragraphs(part: IO[bytes], styles: list[etree._Element]) -> Iterator[str]:
    root = parse_xml(part)
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _NOT_TEXT), with_tail=False)
    mixed_content = "opendocument" in root.tag
    (show_opendocument if mixed_content else show_word if "wordprocessingml" in root.tag else show_slide)(root, styles)
    for mark in root.iter(*(f"{{*}}{tag}" for tag in _MARKS)):
        mark.text = _MARKS[etree.QName(mark).localname]
    paragraphs = []
    for paragraph in reversed(list(root.iter("{*}p", "{*}h"))):  # Inner ones first, so that none is read twice.
        pieces = paragraph.itertext(
            *() if mixed_content else ("{*}t", *(f"{{*}}{tag}" for tag in _MARKS)), with_tail=mixed_content
        )
        paragraphs.append(" ".join("".join(pieces).replace("\N{SOFT HYPHEN}", "").split()))
        paragraph.clear(keep_tail=True)
    return filter(None, reversed(paragraphs))
