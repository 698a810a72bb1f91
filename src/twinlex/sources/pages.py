"""What a download holds: links, as a feed, sitemap or list does, or an article."""

import re
import warnings
from dataclasses import replace

from lxml import etree

from twinlex.sources.dates import parse_date
from twinlex.sources.document import Document
from twinlex.sources.faults import EMPTY, OTHER_FORMAT, Unreadable
from twinlex.sources.fetch import Response
from twinlex.sources.markup import main_content, parse_html, read_html
from twinlex.sources.paragraphs import with_title
from twinlex.sources.streams import decode

with warnings.catch_warnings(action="ignore"):  # It warns of SOCKS proxies, which are not used here.
    import trafilatura

Link = tuple[str, str | None]
"""An address as it was written, and the date that a feed gives for it."""

_INDEX_ROOT = re.compile(rb"<(?:\w+:)?(rss|RDF|feed|urlset|sitemapindex|html)\b")


def listed_links(response: Response) -> list[Link] | None:
    """Of an RSS or Atom feed, a sitemap or a list of addresses. None for anything else."""
    body = response.body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if re.match(rb"https?://", body):
        return [(line, None) for line in decode(body).split()]
    if not (kind := _INDEX_ROOT.search(body[:2000])) or kind[1] == b"html":
        return None
    root = etree.fromstring(body, etree.XMLParser(recover=True, resolve_entities=False, no_network=True))
    links = []
    for entry in () if root is None else root.iter("{*}item", "{*}entry", "{*}url", "{*}sitemap"):
        pages = [
            link for link in entry.iterchildren("{*}link", "{*}loc") if link.get("rel", "alternate") == "alternate"
        ]
        dates = [parse_date(date.text) for date in entry.iterchildren("{*}pubDate", "{*}published", "{*}date")]
        for page in (pages or entry.findall("{*}guid"))[:1]:
            links.append((page.get("href") or page.text or "", next(iter(dates), None)))
    return links


def advertised_feeds(response: Response) -> list[Link]:
    query = '//link[@rel="alternate"][contains(@type, "rss") or contains(@type, "atom")]/@href'
    return [(str(href), None) for href in parse_html(decode(response.body)).xpath(query) if "comments" not in href]


def page_links(response: Response) -> list[Link]:
    return [(str(href), None) for href in main_content(parse_html(decode(response.body))).xpath(".//a/@href")]


def read_article(response: Response) -> Document:
    if (
        response.headers.get_content_type() not in ("text/html", "application/xhtml+xml")
        and response.body.lstrip()[:1] != b"<"
    ):
        raise Unreadable(OTHER_FORMAT, f"not a web page, but {response.headers.get_content_type()}.")
    page = decode(response.body)
    about = read_html(page)
    root = parse_html(page)
    main_content(root)
    article = trafilatura.extract(etree.tostring(root, encoding="unicode", method="html"), include_comments=False)
    if not article:
        raise Unreadable(EMPTY, "has no article.")
    return replace(about, text=with_title(article, about.title), url=response.url)
