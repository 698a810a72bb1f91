"""Polite downloads from one host."""

import email.utils
import http.client
import io
import ipaddress
import queue
import re
import socket
import string
import threading
import time
import urllib.request
from collections.abc import Set
from dataclasses import dataclass
from email.message import Message
from typing import Any, NamedTuple
from urllib.parse import quote, urljoin, urlsplit, urlunsplit

from protego import Protego

from twinlex.sources import limits
from twinlex.sources.faults import TOO_LARGE, Unreadable
from twinlex.sources.streams import Allowance, decode, decompressed, read_whole

AGENT = "twinlex"
PAGE_BYTES = 50 * limits.MB
"""As large as the sitemap protocol allows."""
REQUEST_SECONDS = 60.0
LONGEST_WAIT_SECONDS = 300
"""A host that asks for more is left for the next run."""
REDIRECTS = 5
ATTEMPTS = 3

UNREACHABLE = "not reachable"
DENIED = "denied"
OFF_HOST = "on another host"
_REASONS = dict.fromkeys(range(400, 500), DENIED) | {404: "gone", 410: "gone"}
_DECLARED = re.compile(rb"""<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_DEFAULT_PORTS = {"http": 80, "https": 443}


class Refusal(Unreadable):
    """The host wants no more requests for now."""


class Response(NamedTuple):
    url: str
    status: int
    headers: Message
    body: bytes

    def text(self) -> str:
        """The header's character set counts before the page's own."""
        own = _DECLARED.search(self.body[:2048])
        return decode(self.body, self.headers.get_content_charset() or (own[1].decode() if own else None))


def normal_url(url: str, base: str = "") -> str | None:
    """One spelling for each page. None for anything but a plain http or https address."""
    try:
        parts = urlsplit(urljoin(base, url.strip()))
        if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or "@" in parts.netloc:
            return None
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
        host += "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
        query = "&".join(pair for pair in parts.query.split("&") if not pair.startswith("utm_"))
        path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path or "/", query))
    except ValueError:
        return None
    return urlunsplit((parts.scheme, host, path, query, ""))


def host_of(url: str) -> str:
    """With its port, unless that is the usual one."""
    return urlsplit(url).netloc


class Fetcher:
    """Obeys robots.txt, keeps its pace, and fetches pages only from the given hosts. Any thread may use it."""

    def __init__(self, hosts: Set[str], delay: float) -> None:
        self.hosts = hosts
        self._delay = delay
        self._paces: dict[str, _Host] = {}
        self.stopped = threading.Event()
        self._robots: dict[str, Protego] = {}
        self._opener = urllib.request.build_opener(_EveryResponse)

    def get(self, url: str) -> Response:
        response = self._follow(url, obey_robots=True)
        if response.status not in (200, 203):
            reason = _REASONS.get(response.status, UNREACHABLE)
            raise Unreadable(reason, f"the server answers with status {response.status}.")
        return response

    def robots(self, url: str) -> Protego:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            try:
                response = self._follow(address, obey_robots=False)
            except Unreadable as fault:
                raise Refusal(fault.reason, f"cannot read its robots.txt: {fault.detail}") from None
            if response.status >= 500:  # RFC 9309: then all is forbidden, whereas without the file all is allowed.
                raise Refusal(UNREACHABLE, f"its robots.txt answers with status {response.status}.")
            rules = Protego.parse(response.body.decode("utf-8-sig", "replace") if response.status < 300 else "")
            host = self._host(url)
            host.delay = max(host.delay, rules.crawl_delay(AGENT) or 0)
            self._robots[address] = rules
        return self._robots[address]

    def _follow(self, url: str, obey_robots: bool) -> Response:
        start = url
        for _ in range(REDIRECTS + 1):
            if obey_robots and not self.robots(url).can_fetch(url, AGENT):
                raise Unreadable("forbidden by robots.txt", "robots.txt forbids it.")
            response = self._paced(url)
            if response.status not in (301, 302, 303, 307, 308):
                return response
            # The header's bytes come as Latin-1, and are escaped as they were sent.
            location = quote(response.headers.get("Location", "").strip(), string.punctuation, "latin-1")
            target = normal_url(location, url)
            # RFC 9309 follows robots.txt to any host. It must not lead from the internet into the user's network.
            if target is None or not (
                host_of(target) in self.hosts or (not obey_robots and _is_local(target) <= _is_local(start))
            ):
                raise Unreadable(OFF_HOST, f"it leads to {location[:200]}, whose host was not given.")
            url = target
        raise Unreadable(TOO_LARGE, f"it redirects more often than the limit of {REDIRECTS} times.")

    def _host(self, url: str) -> "_Host":
        return self._paces.setdefault(host_of(url), _Host(threading.Lock(), self._delay))

    def _paced(self, url: str) -> Response:
        host = self._host(url)
        with host.lock:
            for attempt in range(ATTEMPTS):
                wait = max(host.last_request + host.delay, host.not_before) - time.monotonic()
                if wait > LONGEST_WAIT_SECONDS:
                    raise Refusal("postponed", f"the host asks for a wait of {wait:,.0f} s. Run again later.")
                if self.stopped.wait(max(0, wait)):
                    raise Refusal("postponed", "the run was stopped.")
                try:
                    response = self._within_deadline(url)
                finally:
                    host.last_request = time.monotonic()
                if response.status not in (429, 503):
                    return response
                host.not_before = host.last_request + _retry_after(response.headers, host.delay * 4 ** (attempt + 1))
        raise Refusal("postponed", f"the host keeps answering with status {response.status}. Run again later.")

    def _within_deadline(self, url: str) -> Response:
        """On a thread of its own, as socket timeouts never end an answer that trickles in."""
        outcomes: queue.SimpleQueue[Response | Exception] = queue.SimpleQueue()
        deadline = time.monotonic() + REQUEST_SECONDS

        def work() -> None:
            try:
                outcomes.put(self._download(url, deadline))
            except Exception as error:
                outcomes.put(error)

        threading.Thread(target=work, daemon=True).start()
        while not self.stopped.is_set() and (left := deadline - time.monotonic()) > 0:
            try:
                outcome = outcomes.get(timeout=min(left, 0.2))
            except queue.Empty:
                continue
            if isinstance(outcome, OSError | http.client.HTTPException):
                raise Unreadable(UNREACHABLE, f"{getattr(outcome, 'reason', None) or outcome!r}.")
            if isinstance(outcome, Exception):
                raise outcome
            return outcome
        raise Unreadable(UNREACHABLE, f"no whole answer within the limit of {REQUEST_SECONDS:.0f} s.")

    def _download(self, url: str, deadline: float) -> Response:
        request = urllib.request.Request(url, headers={"User-Agent": AGENT, "Accept-Encoding": "gzip"})
        body = io.BytesIO()
        with self._opener.open(request, timeout=REQUEST_SECONDS) as answer:
            while answer.status < 300 and time.monotonic() < deadline and (data := answer.read1(1 << 16)):
                if body.tell() + max(len(data), answer.length or 0) > PAGE_BYTES:
                    raise limits.too_large("larger than", PAGE_BYTES)
                body.write(data)
            if answer.status < 300 and (answer.length or time.monotonic() >= deadline):
                raise Unreadable(UNREACHABLE, "the answer broke off.")
        body.seek(0)
        unpacked = decompressed(Allowance(0).metered(body), Allowance(0))
        return Response(url, answer.status, answer.headers, read_whole(unpacked, PAGE_BYTES))


@dataclass
class _Host:
    lock: threading.Lock
    delay: float
    last_request: float = float("-inf")
    not_before: float = float("-inf")


class _EveryResponse(urllib.request.HTTPErrorProcessor):
    """Hands back redirects and errors as they are."""

    def http_response(self, request: Any, response: Any) -> Any:
        return response

    https_response = http_response


def _is_local(url: str) -> bool:
    try:
        found = socket.getaddrinfo(urlsplit(url).hostname, None)
    except OSError:  # Behind a proxy, only local names resolve.
        return False
    return not all(ipaddress.ip_address(address[0]).is_global for *_, address in found)


def _retry_after(headers: Message, default: float) -> float:
    value = headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value[:12])
    date = email.utils.parsedate_tz(value)
    return email.utils.mktime_tz(date) - time.time() if date and date[0] < 10_000 else default
