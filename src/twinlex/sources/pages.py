"""What a download holds: links, as a feed, sitemap or overview does, or an article."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlsplit

from lxml import etree

from twinlex.sources.dates import parse_date
from twinlex.sources.document import Document
from twinlex.sources.faults import EMPTY, OTHER_FORMAT, Unreadable
from twinlex.sources.fetch import Response, normal_url
from twinlex.sources.markup import main_content, paragraphs, parse_html, read_html
from twinlex.sources.paragraphs import with_title

with warnings.catch_warnings(action="ignore"):  # It warns of SOCKS proxies, which are not used here.
    import trafilatura

Link = tuple[str, str | None]
"""An address, and the date that a feed gives for it."""

TEASERS = 3
"""So many linked headings, with little text for each, make a page an overview."""
TEASER_CHARACTERS = 500
LEAD_CHARACTERS = 300

_INDEX_ROOT = re.compile(r"<(?:\w+:)?(rss|RDF|feed|urlset|sitemapindex|html)\b")
_HOME = re.compile(
    r"(?:/[a-z]{2}(?:[-_][a-z]{2})?)?(?:/(?:(?:index|default|home|start|startseite)(?:\.\w+|/)?)?)?", re.I
)


def is_home(url: str) -> bool:
    """Such as "/", "/de/" or "/en-gb/index.html"."""
    parts = urlsplit(url)
    return bool(_HOME.fullmatch(parts.path) and re.fullmatch(r"(?:(?:lang|language|L|hl)=[\w-]+)?", parts.query))


def resolved(addresses: Iterable[str], base: str, date: str | None = None) -> list[Link]:
    return [(url, date) for address in addresses if (url := normal_url(address, base))]


def listed_links(response: Response) -> list[Link] | None:
    """Of an RSS or Atom feed, a sitemap or a list of addresses. None for anything else."""
    text = response.text().lstrip()
    if re.match(r"https?://", text):
        return resolved(text.split(), response.url)
    if not (kind := _INDEX_ROOT.search(text[:2000])) or kind[1] == "html":
        return None
    parser = etree.XMLParser(encoding="utf-8", recover=True, resolve_entities=False, no_network=True)
    root = etree.fromstring(text.encode(), parser, base_url=response.url)
    links = []
    for entry in () if root is None else root.iter("{*}item", "{*}entry", "{*}url", "{*}sitemap"):
        named = list(entry.iterchildren("{*}link", "{*}loc", "{*}enclosure"))
        files = [link for link in named if link.get("type") == "application/pdf"]
        pages = [link for link in named if link.get("rel", "alternate") == "alternate" and not link.get("url")]
        dates = [parse_date(date.text) for date in entry.iterchildren("{*}pubDate", "{*}published", "{*}date")]
        for link in (pages or entry.findall("{*}guid"))[:1] + files:
            address = link.get("href") or link.get("url") or link.text or ""
            links += resolved([address], link.base or response.url, next(iter(dates), None))
    return links


class Page:
    def __init__(self, response: Response) -> None:
        self._url, self._source, kind = response.url, response.text(), response.headers.get_content_type()
        if kind not in ("text/html", "application/xhtml+xml") and self._source.lstrip()[:1] != "<":
            raise Unreadable(OTHER_FORMAT, f"not a web page, but {kind}.")
        self._root = root = parse_html(self._source)
        self._base = normal_url(root.xpath("string(//base/@href)"), response.url) or response.url
        self._feeds = root.xpath('//link[@rel="alternate"][contains(@type, "rss") or contains(@type, "atom")]/@href')
        self._full_texts = root.xpath('//meta[@name="citation_pdf_url"]/@content')
        self._declared_article = root.xpath('boolean(//meta[@property="og:type"][@content="article"])')
        self._content = main_content(root)  # It removes the head.

    def feeds(self) -> list[Link]:
        return resolved((feed for feed in self._feeds if "comments" not in feed), self._base)

    def links(self) -> list[Link]:
        return resolved(self._content.xpath(".//a/@href"), self._base)

    def linked_pdfs(self) -> list[str]:
        linked = [url for url, _ in self.links() if urlsplit(url).path.lower().endswith(".pdf")]
        return list(dict.fromkeys([url for url, _ in resolved(self._full_texts, self._base)] + linked))

    def is_overview(self) -> bool:
        """Whether it lists articles: as bare links, or as linked headings with a few lines each."""
        away = "a[@href][not(starts-with(@href, '#'))]"
        links = self._content.xpath(f".//{away}")
        if self._declared_article or self._full_texts or len(links) < TEASERS:
            return False
        teasers = self._content.xpath(f".//*[self::h2 or self::h3 or self::h4][.//{away} or ancestor::{away}]")
        prose = sum(map(len, paragraphs(self._content)))
        linked = sum(len(link.xpath("normalize-space()")) for link in links)
        if len(teasers) < TEASERS:
            return prose < min(linked, LEAD_CHARACTERS)
        # An article may end with teasers too, but its own text comes first.
        lead = sum(len(text.strip()) for text in teasers[0].xpath("preceding::text()"))
        return lead < LEAD_CHARACTERS and prose < len(teasers) * TEASER_CHARACTERS + linked

    def article(self) -> Document:
        about = read_html(self._source)
        text = trafilatura.extract(
            etree.tostring(self._root, encoding="unicode", method="html"), include_comments=False
        )
        if not text:
            raise Unreadable(EMPTY, "has no article.")
        return replace(about, text=with_title(text, about.title), url=self._url)
