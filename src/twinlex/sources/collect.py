"""Articles of web journals, collected into a JSON Lines file."""

import logging
import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import filelock
import msgspec

from twinlex import progress
from twinlex.errors import InputError
from twinlex.sources import pages
from twinlex.sources.document import Document
from twinlex.sources.faults import EMPTY, OTHER_FORMAT, Skip, Unreadable
from twinlex.sources.fetch import OFF_HOST, UNREACHABLE, Fetcher, Refusal, Response, host_of, normal_url
from twinlex.sources.streams import opened, read_text
from twinlex.sources.tally import Tally

log = logging.getLogger("twinlex")

HOSTS_AT_ONCE = 16
INDEX_DEPTH = 3
"""A home page, its sitemap index, a sitemap."""
FAILURES_IN_A_ROW = 5


@dataclass
class Collected:
    new: int = 0
    known: int = 0
    """Pages that an earlier run has dealt with."""
    skipped: dict[str, list[str]] = field(default_factory=dict)
    """Addresses, by reason."""

    def __str__(self) -> str:
        reasons = ", ".join(f"{len(urls):,} {reason}" for reason, urls in self.skipped.items())
        return f"New articles: {self.new:,}. Known already: {self.known:,}." + f" Skipped: {reasons}." * bool(reasons)


def collect(
    urls: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    out: str | os.PathLike[str],
    *,
    delay: float = 2.0,
    limit: int = 10_000,
) -> Collected:
    """Add to `out` the articles that it lacks.

    `urls` are feeds, sitemaps, home pages, articles, or files that list such addresses. No other host than theirs is
    contacted. Each host gets `delay` seconds between requests, and is asked for at most `limit` articles in one run.
    """
    if not delay >= 0 or limit < 1:
        raise InputError("delay must not be negative, and limit must be at least 1.")
    starts = list(dict.fromkeys(_addresses([urls] if isinstance(urls, str | os.PathLike) else urls)))
    fetcher = Fetcher(set(map(host_of, starts)), delay)
    with _store(Path(out)) as store, progress.task("Collecting", None, "pages") as advance:
        crawl = _Crawl(fetcher, store, limit, advance)
        with ThreadPoolExecutor(HOSTS_AT_ONCE) as pool:
            try:
                list(pool.map(crawl.run, ([url for url in starts if host_of(url) == host] for host in fetcher.hosts)))
            finally:
                fetcher.stopped.set()
    result = replace(crawl.result, skipped=crawl.tally.skipped)
    if result.skipped and not (result.new or result.known):
        raise InputError(f"Nothing could be collected. {result}")
    log.info("%s", result)
    return result


def _addresses(given: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    for item in map(str, given):
        lines = {item: item}
        if "://" not in item and os.path.isfile(item):  # noqa: PTH113  Path.is_file raises on a long name.
            with opened(item) as stream:
                listed = enumerate(map(str.strip, read_text(stream).splitlines()), 1)
            lines = {f"{item}, line {at}: {line[:100]}": line for at, line in listed if line and line[0] != "#"}
        for place, line in lines.items():
            if (url := normal_url(line)) is None:
                raise InputError(f"{place} is no address that starts with http:// or https:// and holds no password.")
            yield url


@dataclass
class _Store:
    """Each article is written as it arrives, so that an interrupted run loses nothing."""

    path: Path
    known: set[str]

    @property
    def passed_over(self) -> Path:
        """Lists the pages that held no article."""
        return self.path.with_name(f".{self.path.name}.skipped")

    def add(self, document: Document) -> None:
        with self.path.open("ab") as file:
            file.write(msgspec.json.encode({key: value for key, value in asdict(document).items() if value}) + b"\n")

    def pass_over(self, url: str) -> None:
        with self.passed_over.open("a", encoding="utf-8") as file:
            print(url, file=file)


@contextmanager
def _store(path: Path) -> Iterator[_Store]:
    if path.suffix.lower() != ".jsonl" or path.is_dir():
        raise InputError(f"Cannot collect into {path}. Name a file that ends in .jsonl.")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(path.with_name(f".{path.name}.lock")).acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"Another twinlex run is writing to {path}. Wait for it, or choose another file.") from None
    with lock:
        store = _Store(path, _collected_before(path) if path.exists() else set())
        if not path.exists():
            store.passed_over.unlink(missing_ok=True)
        elif store.passed_over.exists():
            store.known.update(store.passed_over.read_text(encoding="utf-8").split())
        yield store


def _collected_before(path: Path) -> set[str]:
    known = set()
    with path.open("rb+") as file:
        line = b"\n"
        for number, line in enumerate(file, 1):
            try:
                record = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")
                known |= {str(record.get("id")), str(record.get("url"))}
            except (msgspec.DecodeError, UnicodeError, RecursionError, AttributeError):
                if line.endswith(b"\n") or not b'{"text":"'.startswith(line[:9]):
                    raise InputError(
                        f"{path}, line {number}: not a JSON record. Mend it, or name another file."
                    ) from None
                file.truncate(file.tell() - len(line))  # A killed run left half a record.
                return known
        if not line.endswith(b"\n"):
            file.write(b"\n")
    return known


class _Visit(NamedTuple):
    url: str
    depth: int = 0
    date: str | None = None
    guessed: bool = False


class _Crawl:
    def __init__(self, fetcher: Fetcher, store: _Store, limit: int, advance: progress.Advance) -> None:
        self.result, self.tally = Collected(), Tally()
        self._fetcher, self._store, self._limit, self._advance = fetcher, store, limit, advance
        self._met: set[str] = set()
        self._lock = threading.Lock()

    def run(self, starts: list[str]) -> None:
        """The addresses of one host, and all that they list."""
        waiting = deque(map(_Visit, starts))
        fetched = failures = 0
        while waiting and not self._fetcher.stopped.is_set():
            visit = waiting.popleft()
            if not self._is_new(visit.url):
                continue
            if self._limit <= fetched:
                log.warning(
                    "%s: stopped at the limit of %d articles. Run again for more.", host_of(starts[0]), self._limit
                )
                return
            try:
                waiting += (listed := self._visit(visit))
                fetched, failures = fetched + (not listed), 0
            except Unreadable as fault:
                fetched += fault.reason in (EMPTY, OTHER_FORMAT)
                self._skip(visit, fault)
                failures = failures + 1 if fault.reason == UNREACHABLE else 0
                if isinstance(fault, Refusal) or failures == FAILURES_IN_A_ROW:
                    log.warning("%s: left for the next run.", host_of(starts[0]))
                    return
            self._advance()

    def _is_new(self, url: str) -> bool:
        with self._lock:
            if url in self._met:
                return False
            self._met.add(url)
            self.result.known += url in self._store.known
            return url not in self._store.known

    def _visit(self, visit: _Visit) -> list[_Visit]:
        response = self._fetcher.get(visit.url)
        if (links := pages.listed_links(response)) is not None:
            return self._onward(links, response, visit)
        if visit.guessed:
            return []
        if visit.depth == 0 and urlsplit(visit.url)[2:4] == ("/", ""):
            return self._from_home_page(response, visit)
        article = pages.read_article(response)
        if response.url != visit.url and not self._is_new(response.url):
            with self._lock:
                self._store.pass_over(visit.url)
            return []
        with self._lock:
            self._store.add(replace(article, id=visit.url, date=article.date or visit.date))
            self.result.new += 1
        return []

    def _from_home_page(self, response: Response, visit: _Visit) -> list[_Visit]:
        sitemaps: list[pages.Link] = [(url, None) for url in self._fetcher.robots(response.url).sitemaps]
        if indexes := pages.advertised_feeds(response) + sitemaps:
            return self._onward(indexes, response, visit)
        usual = _Visit(str(normal_url("/sitemap.xml", response.url)), 1, guessed=True)
        return [usual, *self._onward(pages.page_links(response), response, visit)]

    def _onward(self, links: list[pages.Link], response: Response, visit: _Visit) -> list[_Visit]:
        onward = []
        for link, date in links if visit.depth < INDEX_DEPTH else ():
            if (url := normal_url(link, response.url)) and host_of(url) in self._fetcher.hosts:
                onward.append(_Visit(url, visit.depth + 1, date))
            elif url:
                self._skip(_Visit(url), Unreadable(OFF_HOST, "its host was not given."))
        return onward

    def _skip(self, visit: _Visit, fault: Unreadable) -> None:
        if visit.guessed and not isinstance(fault, Refusal):
            return
        with self._lock:
            self.tally.skip(Skip(visit.url, fault))
            if visit.depth and fault.reason in (EMPTY, OTHER_FORMAT):
                self._store.pass_over(visit.url)
