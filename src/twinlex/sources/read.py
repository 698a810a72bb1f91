"""Sources, read as documents."""

from collections.abc import Iterator
from dataclasses import replace

import orjson

from twinlex.sources.document import Document
from twinlex.sources.files import SourceFile, Sources, expand, fingerprint, list_files
from twinlex.sources.streams import decode, line_blocks, open_bytes
from twinlex.sources.tally import Tally

__all__ = ["SourceFile", "Sources", "Tally", "fingerprint", "list_files", "read_documents"]


def read_documents(
    sources: Sources,
    *,
    text_column: str | None = None,
    threads: int | None = None,
    tally: Tally | None = None,
    verbatim: bool = False,
) -> Iterator[Document]:
    tally = Tally() if tally is None else tally
    for item in list(expand(sources)):
        for document in [item] if isinstance(item, Document) else _read(item, text_column or "text"):
            if document.language is None:
                import py3langid

                document = replace(document, language=py3langid.classify(document.text[:2000])[0])
            tally.documents[str(document.language)] += 1
            yield document
        tally.files += isinstance(item, SourceFile)


def _read(file: SourceFile, column: str) -> Iterator[Document]:
    with open_bytes(file.path) as stream:
        if ".jsonl" not in file.path.suffixes:
            for block in line_blocks(stream):
                yield Document(decode(block), file.language, file.name, file.path.stem)
            return
        for number, line in enumerate(stream, 1):
            if line.strip():
                record = orjson.loads(line)
                language = file.language or record.get("language")
                name = str(record.get("id", f"{file.name}:{number}"))
                yield Document(record[column], language, name, *map(record.get, ("title", "url", "date")))
