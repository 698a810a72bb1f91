"""Articles of web journals, collected into a JSON Lines file."""

import heapq
import logging
import os
import threading
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from twinlex import progress
from twinlex.errors import InputError
from twinlex.sources import pages
from twinlex.sources.collection import Collection, open_collection
from twinlex.sources.document import Document
from twinlex.sources.faults import EMPTY, OTHER_FORMAT, TOO_LARGE, Skip, Unreadable
from twinlex.sources.fetch import DENIED, OFF_HOST, UNREACHABLE, Fetcher, Refusal, Response, host_of, normal_url
from twinlex.sources.pdf import read_pdf
from twinlex.sources.streams import bare_name, opened, read_text
from twinlex.sources.tally import Tally
from twinlex.sources.workers import Workers

log = logging.getLogger("twinlex")

HOSTS_AT_ONCE = 16
INDEX_DEPTH = 8
"""A home page, sitemap indexes that list each other, a sitemap."""
FAILURES_IN_A_ROW = {UNREACHABLE: 5, DENIED: 50}
"""Then a host is left for the next run. A paywall denies many pages of a host that is well."""
PDFS_OF_AN_ARTICLE = 10

_NO_ARTICLE = (EMPTY, OTHER_FORMAT, "scanned", "encrypted")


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

    `urls` are feeds, sitemaps, home pages, articles, or files that list such addresses. Pages come only from their
    hosts. Each host gets `delay` seconds between requests, and is asked for at most `limit` articles in one run.
    """
    if not delay >= 0 or limit < 1:
        raise InputError("delay must not be negative, and limit must be at least 1.")
    starts = list(dict.fromkeys(_addresses([urls] if isinstance(urls, str | os.PathLike) else urls)))
    fetcher = Fetcher(set(map(host_of, starts)), delay)
    with (
        open_collection(Path(out)) as collection,
        Workers() as workers,
        progress.task("Collecting", None, "pages") as advance,
    ):
        crawl = _Crawl(fetcher, collection, workers, limit, advance)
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


class _Visit(NamedTuple):
    url: str
    depth: int = 0
    date: str | None = None
    guessed: bool = False
    attached: bool = False
    """A PDF that an article links. No later run would come by it again."""


class _Crawl:
    def __init__(
        self, fetcher: Fetcher, collection: Collection, workers: Workers, limit: int, advance: progress.Advance
    ) -> None:
        self.result, self.tally = Collected(), Tally()
        self._fetcher, self._collection, self._workers = fetcher, collection, workers
        self._limit, self._advance = limit, advance
        self._met: set[str] = set()
        self._lock = threading.Lock()

    def run(self, starts: list[str]) -> None:
        """The addresses of one host, and all that they list."""
        host, waiting = host_of(starts[0]), deque(map(_Visit, starts))
        fetched, failures = 0, Counter[str]()
        for visit in self._in_turn(waiting):
            if self._limit <= fetched and not visit.attached:
                log.warning("%s: stopped at the limit of %d articles. Run again for more.", host, self._limit)
                return
            try:
                onward = self._visit(visit)
                fetched += all(one.attached for one in onward)
                waiting.extendleft(one for one in reversed(onward) if one.attached)
                waiting += (one for one in onward if not one.attached)
                failures.clear()
            except Unreadable as fault:
                fetched += fault.reason in _NO_ARTICLE
                self._skip(visit, fault)
                failures = Counter({fault.reason: failures[fault.reason] + 1})
                if isinstance(fault, Refusal) or failures[fault.reason] == FAILURES_IN_A_ROW.get(fault.reason):
                    log.warning("%s: left for the next run.", host)
                    return
            self._advance()

    def _in_turn(self, waiting: deque[_Visit]) -> Iterator[_Visit]:
        """Pages that failed before come last, so that they never stand in the way of others."""
        failed = self._collection.failed.earlier
        retries: list[tuple[int, _Visit]] = []
        while (waiting or retries) and not self._fetcher.stopped.is_set():
            if not waiting:
                yield heapq.heappop(retries)[1]
            elif self._is_new(visit := waiting.popleft()):
                if visit.url in failed:
                    heapq.heappush(retries, (failed[visit.url], visit))
                else:
                    yield visit

    def _is_new(self, visit: _Visit) -> bool:
        with self._lock:
            if visit.url in self._met:
                return False
            self._met.add(visit.url)
            stored = visit.url in self._collection.known and not pages.is_home(visit.url)
            known = stored or (visit.depth > 0 and visit.url in self._collection.passed_over.earlier)
            self.result.known += known
            return not known

    def _visit(self, visit: _Visit) -> list[_Visit]:
        """Stores what is an article, and returns what is to be visited from here."""
        response = self._fetcher.get(visit.url)
        if response.body.lstrip().startswith(b"%PDF-"):
            name = bare_name(unquote(urlsplit(response.url).path))
            blank = Document("", None, visit.url, name, response.url, visit.date)
            self._store(visit, response, read_pdf(response.body, blank, self._workers))
            return []
        if (links := pages.listed_links(response)) is not None:
            return self._onward(links, visit)
        if visit.guessed:
            return []
        page = pages.Page(response)
        at_home = pages.is_home(visit.url) or pages.is_home(response.url)
        # What a feed gave a date is an article, whatever it looks like.
        if at_home or (page.is_overview() and not visit.date):
            if visit.depth:
                raise Unreadable(EMPTY, "an overview, not an article.")
            return self._from_overview(page, response, visit, at_home)
        attached = (_Visit(url, visit.depth + 1, visit.date, attached=True) for url in page.linked_pdfs())
        onward = [one for one in attached if host_of(one.url) in self._fetcher.hosts][:PDFS_OF_AN_ARTICLE]
        try:
            article = page.article()
        except Unreadable:
            if onward:
                return onward
            raise
        self._store(visit, response, [replace(article, id=visit.url, date=article.date or visit.date)])
        return onward

    def _store(self, visit: _Visit, response: Response, documents: list[Document]) -> None:
        is_new = response.url == visit.url or self._is_new(_Visit(response.url))
        with self._lock:
            if is_new:
                self._collection.add(documents)
                self.result.new += 1
            else:
                self._collection.passed_over.add(visit.url)

    def _from_overview(self, page: pages.Page, response: Response, visit: _Visit, at_home: bool) -> list[_Visit]:
        if not at_home:  # A section's page, for which the whole site's maps would be too much.
            return self._onward(page.links() + page.feeds(), visit)
        sitemaps = pages.resolved(self._fetcher.robots(response.url).sitemaps, response.url)
        if indexes := page.feeds() + sitemaps:
            return self._onward(indexes + [(url, None) for url in page.linked_pdfs()], visit)
        usual = _Visit(str(normal_url("/sitemap.xml", response.url)), 1, guessed=True)
        return [usual, *self._onward(page.links(), visit)]

    def _onward(self, links: list[pages.Link], visit: _Visit) -> list[_Visit]:
        if visit.depth >= INDEX_DEPTH:
            raise Unreadable(TOO_LARGE, f"lists are nested deeper than the limit of {INDEX_DEPTH}.")
        onward = []
        for url, date in links:
            if host_of(url) in self._fetcher.hosts:
                onward.append(_Visit(url, visit.depth + 1, date))
            else:
                self._skip(_Visit(url), Unreadable(OFF_HOST, "its host was not given."))
        return onward

    def _skip(self, visit: _Visit, fault: Unreadable) -> None:
        if visit.guessed and not isinstance(fault, Refusal):
            return
        with self._lock:
            self.tally.skip(Skip(visit.url, fault))
            if visit.depth and fault.reason in _NO_ARTICLE:
                self._collection.passed_over.add(visit.url)
            elif fault.reason in FAILURES_IN_A_ROW and not isinstance(fault, Refusal):
                self._collection.failed.add(visit.url)
