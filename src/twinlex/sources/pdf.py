"""PDF files. PDFium is not safe for threads, so these functions run in worker processes."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from twinlex.sources.dates import parse_date
from twinlex.sources.document import Document
from twinlex.sources.faults import EMPTY, Unreadable, as_damage
from twinlex.sources.paragraphs import unwrap

EDGE_LINES = 3
"""So many lines at either end of a page may be running headers and footers."""

_PLACEHOLDER_TITLE = re.compile(
    r"untitled|unbenannt|microsoft \w+ - |powerpoint[- ]|.*\.(docx?|dvi|indd|pdf|tex)$", re.I
)
_LINE_END_HYPHEN = re.compile("[\ufffe\x02]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_LOOSE_UMLAUT = re.compile("¨ ?([aouAOU])")
_LEADER = re.compile(r"\. ?\. ?\. ?\.[. ]*(?:\d+|[ivx]+)?$", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\uffff]")
_PAGE_NUMBER = re.compile(r"\d+|^[ivxl]+\b|\b[ivxl]+$")


@dataclass(frozen=True)
class Cover:
    pages: int
    title: str | None
    date: str | None
    has_images: bool


def read_cover(source: Path | bytes) -> Cover:
    import pypdfium2

    with as_damage("PDF"), _open(source) as pdf:
        title = pdf.get_metadata_value("Title").strip()
        images = any(True for _ in pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        date = parse_date(pdf.get_metadata_value("CreationDate").removeprefix("D:")[:8])
        return Cover(len(pdf), None if _PLACEHOLDER_TITLE.match(title) else title or None, date, images)


def read_pages(source: Path | bytes, pages: range) -> list[str]:
    texts = []
    with as_damage("PDF"), _open(source) as pdf:
        for number in pages:
            page = pdf[number]
            texts.append(_clean(page.get_textpage().get_text_range()))
            page.close()
    return texts


def assemble(cover: Cover, pages: list[str]) -> Document:
    lines = [[line for line in map(str.strip, page.split("\n")) if line] for page in pages]
    text = unwrap([line for page in _without_running_lines(lines) for line in page])
    if not any(map(str.isalpha, text)):
        if cover.has_images:
            raise Unreadable("scanned", "scanned, with no text in it. Run OCR on it first, for example with OCRmyPDF.")
        raise Unreadable(EMPTY, "has no text.")
    return Document(text, title=cover.title, date=cover.date)


def _open(source: Path | bytes) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(source)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise Unreadable("encrypted", "encrypted. Save a copy without the password.") from None
        raise


def _clean(page: str) -> str:
    page = _CONTROL.sub(" ", _LINE_END_HYPHEN.sub("-\n", page.replace("\r\n", "\n")))
    page = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), page)
    return unicodedata.normalize("NFC", _LEADER.sub("", _LOOSE_UMLAUT.sub("\\1\u0308", page)))


def _without_running_lines(pages: list[list[str]]) -> list[list[str]]:
    """A running line stands at the edge of neighbouring pages, the same but for its numbers."""
    places = defaultdict(set)
    for number, lines in enumerate(pages):
        for line in lines[:EDGE_LINES] + lines[-EDGE_LINES:]:
            places[_PAGE_NUMBER.sub("#", line)].add(number)
    repeats = max(2, min(3, len(pages) - 1))

    def running(lines: list[str], number: int) -> int:
        for count, line in enumerate(lines):
            seen = places[_PAGE_NUMBER.sub("#", line)]
            if len(seen) < repeats or seen.isdisjoint((number - 2, number - 1, number + 1, number + 2)):
                return count
        return len(lines)

    bodies = []
    for number, lines in enumerate(pages):
        top, bottom = running(lines[:EDGE_LINES], number), running(lines[::-1][:EDGE_LINES], number)
        bodies.append(lines[top : len(lines) - bottom])
    return bodies if any(bodies) else pages
