"""PDF files. PDFium is not safe for threads, so it runs in worker processes."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from twinlex.native.threads import map_threads
from twinlex.sources.dates import parse_date
from twinlex.sources.detect import with_languages, with_languages_of_one_work
from twinlex.sources.document import Document
from twinlex.sources.faults import EMPTY, Unreadable, as_damage
from twinlex.sources.paragraphs import unwrap_pages
from twinlex.sources.workers import Workers

EDGE_LINES = 3
"""So many lines at either end of a page may be running headers and footers."""
LONGEST_WHOLE = 20
"""Pages. A longer file becomes a document for each page."""
BOOKMARK_LEVELS = 3
LEAST_PAGES_PER_WORKER = 40

_PLACEHOLDER_TITLE = re.compile(
    r"untitled|unbenannt|microsoft \w+ - |powerpoint[- ]|.*\.(docx?|dvi|indd|pdf|tex)$", re.I
)
_ODD = re.compile("[\ufb00-\ufb06\x00-\x09\x0b-\x1f\uffff]")  # Ligatures and control characters
_LOOSE_UMLAUT = re.compile("¨ ?([aouAOU])")
_LEADER = re.compile(r"\. ?\. ?\. ?\.[. ]*(?:\d+|[ivx]+)?$", re.MULTILINE)
_PAGE_NUMBER = re.compile(r"\d+|^[ivxl]+\b|\b[ivxl]+$")


@dataclass(frozen=True)
class Cover:
    pages: int
    title: str | None
    date: str | None
    has_images: bool
    bookmarks: dict[int, str]
    """By the index of a page, the first that points to it."""


def read_pdf(source: Path | bytes, blank: Document, workers: Workers, by_page: bool = True) -> list[Document]:
    """`blank` gives the id, the language if it is known, and the title that the file may lack."""
    cover = workers.call(_read_cover, source)
    share = max(LEAST_PAGES_PER_WORKER, -(-cover.pages // (2 * workers.count)))
    runs = [range(first, min(first + share, cover.pages)) for first in range(0, cover.pages, share)]
    texts = map_threads(partial(workers.call, _read_pages, source), runs, workers.count)
    return workers.call(_assemble, cover, [page for run in texts for page in run], blank, by_page)


def _read_cover(source: Path | bytes) -> Cover:
    import pypdfium2

    with as_damage("PDF"), _open(source) as pdf:
        title = pdf.get_metadata_value("Title").strip()
        images = any(True for _ in pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        date = parse_date(pdf.get_metadata_value("CreationDate").removeprefix("D:")[:8])
        bookmarks = _bookmarks(pdf) if len(pdf) > LONGEST_WHOLE else {}
        return Cover(len(pdf), None if _PLACEHOLDER_TITLE.match(title) else title or None, date, images, bookmarks)


def _read_pages(source: Path | bytes, pages: range) -> list[str]:
    from twinlex.sources.pdf_layout import Page

    texts = []
    with as_damage("PDF"), _open(source) as pdf:
        for number in pages:
            page = pdf[number]
            texts.append(_clean(Page(page.get_textpage()).text()))
            page.close()
    return texts


def _assemble(cover: Cover, pages: list[str], blank: Document, by_page: bool) -> list[Document]:
    lines = [[line for line in map(str.strip, page.split("\n")) if line] for page in pages]
    texts = unwrap_pages(_without_running_lines(lines))
    if not any(any(map(str.isalpha, text)) for text in texts):
        if cover.has_images:
            raise Unreadable("scanned", "scanned, with no text in it. Run OCR on it first, for example with OCRmyPDF.")
        raise Unreadable(EMPTY, "has no text.")
    whole = replace(blank, title=cover.title or blank.title, date=blank.date or cover.date)
    if not by_page or len(pages) <= LONGEST_WHOLE:
        return with_languages([replace(whole, text="\n".join(filter(None, texts)))])
    documents, section = [], ""
    for index, text in enumerate(texts):
        section = cover.bookmarks.get(index, section)
        if text:
            title = f"{whole.title}, p. {index + 1}" + f": {section}" * bool(section)
            # Browsers open a PDF at the page that such a fragment names.
            documents.append(replace(whole, text=text, id=f"{whole.id}#page={index + 1}", title=title))
    return with_languages_of_one_work(documents)


def _bookmarks(pdf: Any) -> dict[int, str]:
    titles: dict[int, str] = {}
    for bookmark in pdf.get_toc(max_depth=BOOKMARK_LEVELS):
        if (target := bookmark.get_dest()) and (index := target.get_index()) is not None and index not in titles:
            with suppress(UnicodeError):
                titles[index] = " ".join(bookmark.get_title().split())
    return titles


def _open(source: Path | bytes) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(source)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise Unreadable("encrypted", "encrypted. Save a copy without the password.") from None
        raise


def _clean(page: str) -> str:
    page = page.replace("\r\n", "\n").replace("\0", "").replace("\ufffe", "-\n").replace("\x02", "-\n")
    page = _ODD.sub(lambda odd: unicodedata.normalize("NFKC", odd[0]) if odd[0].isalpha() else " ", page)
    page = _LOOSE_UMLAUT.sub("\\1\u0308", page) if "¨" in page else page
    page = _LEADER.sub("", page) if ". ." in page or ".." in page else page
    return unicodedata.normalize("NFC", page)


def _without_running_lines(pages: list[list[str]]) -> list[list[str]]:
    """A running line stands at the edge of neighbouring pages, the same but for its numbers."""
    places = defaultdict(set)
    unnumbered = cache(partial(_PAGE_NUMBER.sub, "#"))
    for number, lines in enumerate(pages):
        for line in lines[:EDGE_LINES] + lines[-EDGE_LINES:]:
            places[unnumbered(line)].add(number)
    repeats = max(2, min(3, len(pages) - 1))

    def running(lines: list[str], number: int) -> int:
        for count, line in enumerate(lines):
            seen = places[unnumbered(line)]
            if len(seen) < repeats or seen.isdisjoint((number - 2, number - 1, number + 1, number + 2)):
                return count
        return len(lines)

    bodies = []
    for number, lines in enumerate(pages):
        top, bottom = running(lines[:EDGE_LINES], number), running(lines[::-1][:EDGE_LINES], number)
        bodies.append(lines[top : len(lines) - bottom])
    return bodies if any(bodies) else pages
