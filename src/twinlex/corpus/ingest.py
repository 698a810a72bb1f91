"""From sources to a corpus."""

import logging
import os
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any

from twinlex import progress
from twinlex.corpus.corpus import Corpus
from twinlex.corpus.encoded import EncodedText
from twinlex.corpus.first_pass import BATCH_BYTES, Drafter, FirstPass
from twinlex.corpus.merge import merge
from twinlex.errors import InputError
from twinlex.native.threads import map_threads, thread_count
from twinlex.sources import Document
from twinlex.sources.read import Sources, Tally, read_documents
from twinlex.storage import StrPath, claim, folder_kind, write_folder
from twinlex.text import TextRules

log = logging.getLogger("twinlex")


def ingest(
    sources: "Sources | Corpus",
    out: StrPath | None = None,
    *,
    rules: TextRules | None = None,
    text_column: str | None = None,
    threads: int | None = None,
) -> Corpus:
    """Read, tokenise and encode the sources. Repeated documents and sentences count once, unless pretokenized.

    A corpus, or its folder, is a source too. Without `out`, the result lies in nameless files in the system's temporary
    folder, which go when it does.
    """
    stored: list[tuple[Corpus, str | None]] = []
    unread = _without_corpora(sources, stored)
    texts = [
        corpus.text(code) for corpus, language in stored for code in ([language] if language else corpus.languages)
    ]
    rules = rules or (texts[0].rules if texts else TextRules())
    if any(text.rules != rules for text in texts):
        raise InputError("A corpus among the sources was cut into terms by other rules. Ingest its documents again.")
    if unread is None and len(stored) == 1:
        corpus = stored[0][0] if stored[0][1] is None else Corpus.of(texts)
        if out is None:
            return corpus
        corpus.save(out)
        return Corpus.open(out)

    with nullcontext() if out is None else claim(out, "corpus") as work:
        tally, drafts = Tally(), defaultdict(list)
        for text in texts:
            drafts[text.language].append(FirstPass.of(text))
        if unread is not None:
            documents = read_documents(
                unread, text_column=text_column, threads=threads, tally=tally, verbatim=rules.pretokenized
            )
            for language, draft in draft_documents(documents, lambda _: Drafter(rules, work), threads).items():
                drafts[language].append(draft)
        return assemble(drafts, rules, tally, out, threads)


def encode_texts(texts: Iterable[str], language: str, rules: TextRules | None = None) -> EncodedText:
    """Text j becomes document j, even if it is empty or repeats another."""
    rules = rules or TextRules()
    drafter = Drafter(rules, None)
    for _, batch in _batches(Document(text, language) for text in texts):
        drafter.add_documents(batch)
    return merge([drafter.finish()], language, rules, None, deduplicate=False)


def draft_documents(
    documents: Iterable[Document], new_drafter: Callable[[str], Drafter], threads: int | None
) -> dict[str, FirstPass]:
    """Encodes on a second thread while this one reads."""
    drafters: dict[str, Drafter] = {}
    ahead = 0 if thread_count(threads) == 1 else 4
    pending: deque[Future[None]] = deque()
    with ThreadPoolExecutor(1) as encoder:
        for language, batch in _batches(documents):
            if language not in drafters:
                drafters[language] = new_drafter(language)
            pending.append(encoder.submit(drafters[language].add_documents, batch))
            while len(pending) > ahead:
                pending.popleft().result()
        for future in pending:
            future.result()
    return {language: drafter.finish() for language, drafter in drafters.items()}


def assemble(
    drafts: Mapping[str, Sequence[FirstPass]], rules: TextRules, tally: Tally, out: StrPath | None, threads: int | None
) -> Corpus:
    """Merge each language's drafts, and report what was read and what was left out."""
    languages = sorted(language for language, shares in drafts.items() if any(len(draft.tokens) for draft in shares))
    if not languages:
        raise InputError(f"The sources hold no words. {tally}")
    with nullcontext() if out is None else write_folder(out, "corpus") as folder:
        parts = {} if folder is None else {language: folder.part(language) for language in languages}
        with progress.task("Counting", len(languages)) as advance:

            def merged(language: str) -> EncodedText:
                place = parts[language].path if parts else None
                text = merge(drafts[language], language, rules, place, deduplicate=not rules.pretokenized)
                advance()
                return text

            corpus = Corpus.of(map_threads(merged, languages, threads), tally.files, tally.skipped)
        if folder is not None:
            corpus.write(folder, parts)
    if tally.documents and not rules.pretokenized:
        log.info("%s", tally)
    for line in corpus.describe():
        log.info("%s", line)
    return corpus if out is None else Corpus.open(out)


def _batches(documents: Iterable[Document]) -> Iterator[tuple[str, list[str]]]:
    batches: dict[str, list[str]] = defaultdict(list)
    sizes = Counter[str]()
    for document in documents:
        language = str(document.language)
        batches[language].append(document.text)
        sizes[language] += len(document.text) + 1
        if sizes[language] >= BATCH_BYTES:
            del sizes[language]
            yield language, batches.pop(language)
    yield from batches.items()


def _without_corpora(sources: Any, found: list[tuple[Corpus, str | None]], language: str | None = None) -> Any:
    """The sources that must be read, or None. Corpora go to `found`, each with the language that is wanted of it."""
    if isinstance(sources, str) and sources[2:3] == "=" and _is_corpus(sources[3:]):
        language, sources = sources[:2], sources[3:]
    if isinstance(sources, str | os.PathLike) and _is_corpus(sources):
        sources = Corpus.open(sources)
    if isinstance(sources, Corpus):
        found.append((sources, language))
        return None
    if isinstance(sources, Mapping):
        remaining = {code: _without_corpora(source, found, code) for code, source in sources.items()}
        return {code: source for code, source in remaining.items() if source is not None} or None
    if isinstance(sources, list | tuple):
        rest = (_without_corpora(source, found, language) for source in sources)
        return [source for source in rest if source is not None] or None
    return sources


def _is_corpus(path: StrPath) -> bool:
    return os.path.isdir(path) and folder_kind(path) == "corpus"  # noqa: PTH112  Path.is_dir raises on long names.
