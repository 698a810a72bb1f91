"""Which reader takes which file, and where it runs."""

import codecs
import importlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from twinlex.sources import citations, limits, pdf
from twinlex.sources.archives import ArchiveMember
from twinlex.sources.detect import identify, with_languages
from twinlex.sources.document import Document
from twinlex.sources.faults import EMPTY, OTHER_FORMAT, Skip, Unreadable
from twinlex.sources.fields import find_fields
from twinlex.sources.files import SourceFile
from twinlex.sources.paragraphs import plain_paragraphs
from twinlex.sources.record_reader import RecordReader
from twinlex.sources.records import Records, json_records, parquet_records, table_records
from twinlex.sources.streams import HEAD, bare_name, check_size, decode, line_blocks, opening, read_text, read_whole
from twinlex.sources.workers import Workers

TEXT_PIECE_BYTES = 1 << 24
"""A longer text file becomes several documents."""
BATCH_CHARACTERS = 1 << 19

_TEXT = (".txt", ".text", ".rst", ".adoc", ".asciidoc")
_JSON = (".json", ".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_BIBTEX = (".bib", ".bibtex")
_EXPORTS = ("", ".txt", ".xml", ".ris", ".nbib", ".medline", ".ciw", ".isi", ".enw", *_BIBTEX)
_TABLE_HEADER = re.compile(r'^(?=.*\b(?:ti|title|titel)[" ]*(?:[\t;,]|$)).*', re.IGNORECASE | re.MULTILINE)
_PARSERS = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), ("markup", "read_html")),
    **dict.fromkeys((".md", ".markdown", ".mdx"), ("markup", "read_markdown")),
    **dict.fromkeys((".docx", ".docm", ".pptx", ".odt"), ("office", "read_office")),
}
_OLD_OFFICE = {".doc": ".docx", ".rtf": ".docx", ".ppt": ".pptx"}


@dataclass(frozen=True)
class ParseTask:
    """Work that yields some of a file's documents."""

    name: str
    run: Callable[[], list[Document]]
    slow: bool


@dataclass(frozen=True)
class Planner:
    """Cuts files into jobs. It reads streams itself, and leaves parsing and language detection to the jobs."""

    workers: Workers
    parallel: bool
    text_column: str | None
    verbatim: bool
    by_page: bool

    def jobs(self, file: SourceFile, entry: ArchiveMember) -> Iterator[ParseTask | Skip]:
        named = file.named and not entry.in_archive
        blank = Document("", file.language, entry.name, bare_name(entry.name))
        if not entry.stream.peek(1):
            raise Unreadable(EMPTY, "the file is empty.")
        if entry.suffix == ".pdf":
            check_size(entry.stream, limits.FILE_BYTES)
            source = entry.path or read_whole(entry.stream, limits.FILE_BYTES)
            yield ParseTask(entry.name, partial(pdf.read_pdf, source, blank, self.workers, self.by_page), slow=True)
        elif parser := _PARSERS.get(entry.suffix):
            content = read_text(entry.stream) if parser[0] == "markup" else read_whole(entry.stream, limits.FILE_BYTES)
            yield self._job(entry.name, _parse, parser, content, blank, isolated=parser[0] == "office")
        elif (records := self._records(entry)) is not None:
            reader = RecordReader(entry.name, file.language, self.text_column, strict=named)
            yield from self.batched(entry.name, reader.documents(records))
        elif (named or entry.suffix in _EXPORTS) and not self.verbatim and (records := _exported(entry)) is not None:
            reader = RecordReader(entry.name, file.language, None, strict=named)
            yield from self.batched(entry.name, reader.documents(records))
        elif entry.suffix in _OLD_OFFICE:
            raise Unreadable(OTHER_FORMAT, f"an old format. Save it as {_OLD_OFFICE[entry.suffix]}.")
        elif entry.suffix in _TEXT or ((named or not entry.suffix) and _is_text(entry)):
            yield from self.batched(entry.name, self._text_pieces(entry, blank))
        else:
            raise Unreadable(OTHER_FORMAT, f"twinlex does not read {entry.suffix or 'such'} files.")

    def batched(self, name: str, documents: Iterable[Document | Skip]) -> Iterator[ParseTask | Skip]:
        batch: list[Document] = []
        size = 0
        try:
            for document in documents:
                if isinstance(document, Skip):
                    yield document
                    continue
                batch.append(document)
                size += len(document.text)
                if size >= BATCH_CHARACTERS:
                    yield self._labelling(name, batch)
                    batch, size = [], 0
        except Unreadable:
            yield self._labelling(name, batch)  # What came before the fault is sound.
            raise
        yield self._labelling(name, batch)

    def _labelling(self, name: str, batch: list[Document]) -> ParseTask:
        if all(document.language for document in batch):
            return ParseTask(name, lambda: batch, slow=False)
        if self.verbatim:
            return ParseTask(name, partial(with_languages, batch, split=False), slow=False)
        return self._job(name, with_languages, batch)

    def _job(
        self, name: str, function: Callable[..., list[Document]], *arguments: object, isolated: bool = False
    ) -> ParseTask:
        if self.parallel or isolated:
            return ParseTask(name, partial(self.workers.call, function, *arguments), slow=True)
        return ParseTask(name, partial(function, *arguments), slow=False)

    def _records(self, entry: ArchiveMember) -> Records | None:
        if entry.suffix in _JSON:
            return json_records(entry.stream, entry.suffix, self.text_column)
        if entry.suffix in _TABLES:
            return table_records(entry.stream, self.text_column)
        return parquet_records(entry.stream, self.text_column) if entry.suffix == ".parquet" else None

    def _text_pieces(self, entry: ArchiveMember, blank: Document) -> Iterator[Document]:
        size = TEXT_PIECE_BYTES // 4 if self.verbatim else TEXT_PIECE_BYTES
        for number, text in enumerate(map(decode, line_blocks(entry.stream, size)), 1):
            if "\r" in text:
                text = text.replace("\r\n", "\n")
            if not self.verbatim:
                text = plain_paragraphs(text)
            if number == 1 and (not text or text.isspace()):
                raise Unreadable(EMPTY, "has no text.")
            if self.verbatim and not blank.language:  # Its start decides for the whole file.
                blank = replace(blank, language=identify(text).language)
            yield replace(blank, text=text, id=blank.id if number == 1 else f"{blank.id}#{number}")


def _is_text(entry: ArchiveMember) -> bool:
    head = entry.stream.peek(HEAD)[:4096]
    return b"\0" not in head or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _exported(entry: ArchiveMember) -> Records | None:
    """The records of a database's export. It is told by its contents, as most come as .txt or .xml."""
    start = opening(entry.stream)
    if entry.suffix in _BIBTEX or citations.BIBTEX_OPENING.match(start):
        return citations.bibtex_records(entry.stream)
    if dialect := next((dialect for dialect in citations.DIALECTS if dialect.opening.match(start)), None):
        return citations.tagged_records(entry.stream, dialect)
    if entry.suffix == ".ris":
        return citations.tagged_records(entry.stream, citations.RIS)
    if start.lstrip().startswith("<"):
        from twinlex.sources import xml_records

        return xml_records.xml_records(entry.stream) if xml_records.OPENING.match(start) else None
    for header in _TABLE_HEADER.finditer(start[:4000]):
        fields = find_fields(tuple(cell.strip('" ') for cell in re.split("[\t;,]", header[0])), None)
        if fields.readable and fields.title and (fields.catalogued or (header.start() == 0 and "\t" in header[0])):
            return table_records(entry.stream, None)
    return None


def _parse(parser: tuple[str, str], content: str | bytes, blank: Document) -> list[Document]:
    module, function = parser
    document = getattr(importlib.import_module(f"twinlex.sources.{module}"), function)(content)
    if not document.text:
        raise Unreadable(EMPTY, "has no text.")
    return with_languages(
        [replace(document, language=blank.language, id=blank.id, title=document.title or blank.title)]
    )
