"""Sources, read as documents."""

import itertools
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import xxhash

from twinlex import progress
from twinlex.lang.codes import language_code
from twinlex.native.threads import thread_count
from twinlex.sources import limits
from twinlex.sources.archives import visit
from twinlex.sources.document import Document
from twinlex.sources.faults import EMPTY, OTHER_FORMAT, Skip, Unreadable, blamed_on
from twinlex.sources.files import SourceFile, Sources, SourceTable, expand, fingerprint, list_files
from twinlex.sources.formats import ParseTask, Planner
from twinlex.sources.paragraphs import with_title
from twinlex.sources.publications import each_once
from twinlex.sources.record_reader import RecordReader
from twinlex.sources.records import frame_records
from twinlex.sources.streams import Allowance, open_file
from twinlex.sources.tally import Tally
from twinlex.sources.workers import Workers

__all__ = ["SourceFile", "Sources", "Tally", "fingerprint", "list_files", "read_documents"]

PARALLEL_FROM_BYTES = 1_000_000
"""Less than this is read before processes have started."""
_Item = SourceFile | SourceTable | Document
_NO_FILE = ""
_TABLE = "the table"
_LETTER = re.compile(r"[^\W\d_]")
_NO_WORDS = Unreadable("without words", "holds only numbers and signs.")
_NO_LANGUAGE = Unreadable("in no known language", "too little text to tell its language. Give that, as in de=FILE.")


def read_documents(
    sources: Sources,
    *,
    text_column: str | None = None,
    threads: int | None = None,
    tally: Tally | None = None,
    verbatim: bool = False,
    by_page: bool = True,
) -> Iterator[Document]:
    """Documents in a fixed order, each with a language and an id. A mixed one comes once for each of its languages.

    What cannot be read is logged and counted in `tally`, except that broken records in a file that was itself named
    are an error. With `verbatim`, the lines of text files are neither joined nor sorted by language. Without
    `by_page`, a long PDF stays one document.
    """
    items = expand(sources) if isinstance(sources, Iterator) else list(expand(sources))
    size = sum(item.size for item in items if isinstance(item, SourceFile)) if isinstance(items, list) else 0
    workers = Workers(thread_count(threads))
    planner = Planner(workers, workers.count > 1 and size >= PARALLEL_FROM_BYTES, text_column, verbatim, by_page)
    return _read(items, size, planner, Tally() if tally is None else tally)


def _read(items: Iterable[_Item], size: int, planner: Planner, tally: Tally) -> Iterator[Document]:
    for document in each_once(_labelled(items, size, planner, tally), tally):
        tally.documents[str(document.language)] += 1
        yield document


def _labelled(items: Iterable[_Item], size: int, planner: Planner, tally: Tally) -> Iterator[Document]:
    ahead = 2 * planner.workers.count
    # The workers are stopped first, which frees the threads that wait for them.
    with (
        progress.task("Reading", size / limits.MB or None, "MB") as advance,
        ThreadPoolExecutor(ahead) as pool,
        planner.workers,
    ):
        pending: deque[tuple[str, Callable[[], list[Document]]]] = deque()
        counted = {_NO_FILE}

        def collect() -> Iterator[Document]:
            name, result = pending.popleft()
            try:
                documents = result()
            except Unreadable as fault:
                tally.skip(Skip(name, fault))
                return
            for document in documents:
                if name != _NO_FILE and not planner.verbatim and not _LETTER.search(document.text):
                    tally.skip(Skip(str(document.id), _NO_WORDS))
                    continue
                if document.language is None:
                    tally.skip(Skip(str(document.id), _NO_LANGUAGE))
                    continue
                tally.files += name not in counted
                counted.add(name)
                yield document

        for job in _jobs(items, planner, advance):
            if isinstance(job, Skip):
                tally.skip(job)
                continue
            pending.append((job.name, pool.submit(job.run).result if job.slow else job.run))
            while len(pending) > (2 * ahead if job.slow else 0):
                yield from collect()
        while pending:
            yield from collect()


def _jobs(items: Iterable[_Item], planner: Planner, advance: progress.Advance) -> Iterator[ParseTask | Skip]:
    seen = set()
    for _, run in itertools.groupby(items, type):
        given = (_completed(item) if isinstance(item, Document) else item for item in run)
        for item in given:
            if isinstance(item, Document):
                yield from planner.batched(_NO_FILE, itertools.chain([item], given))  # type: ignore[arg-type]
            elif isinstance(item, SourceTable):
                yield from planner.batched(_NO_FILE, _table_documents(item, planner.text_column))
            elif (item.name, item.language) not in seen:
                seen.add((item.name, item.language))
                yield from _file_jobs(item, planner, advance)


def _table_documents(table: SourceTable, text_column: str | None) -> Iterator[Document | Skip]:
    """A row without an id is named by its text, as its place says nothing once the table is sorted or cut."""
    reader = RecordReader(_TABLE, table.language, text_column, strict=True)
    with blamed_on(_TABLE):
        for document in reader.documents(frame_records(table.frame)):
            if isinstance(document, Document) and str(document.id).startswith(f"{_TABLE}#"):
                document = _completed(replace(document, id=None))
            yield document


def _file_jobs(file: SourceFile, planner: Planner, advance: progress.Advance) -> Iterator[ParseTask | Skip]:
    done = 0
    try:
        with open_file(file.path) as stream:
            for job in visit(file.name, stream, Allowance(file.size), partial(planner.jobs, file)):
                yield job
                position = stream.tell() if stream.seekable() else done
                advance((position - done) / limits.MB)
                done = position
    except OSError as error:
        if file.named or isinstance(error, ChildProcessError) or error.filename is None:
            raise
        yield Skip(file.name, Unreadable("not accessible", f"{error.strerror}."))
    except Unreadable as fault:
        if file.named and fault.reason not in (EMPTY, OTHER_FORMAT, "encrypted"):
            raise fault.error(file.name) from None
        partly = Unreadable(fault.reason, f"{fault.detail} What came before was read.", fault.line)
        yield Skip(file.name, partly if done and fault.line else fault)
    advance(max(0, file.size - done) / limits.MB)


def _completed(document: Document) -> Document:
    return replace(
        document,
        text=with_title(document.text, document.title),
        language=document.language and language_code(document.language),
        id=document.id or xxhash.xxh3_64_hexdigest(document.text.encode(errors="replace")),
    )
