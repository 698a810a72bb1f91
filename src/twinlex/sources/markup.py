"""HTML and Markdown files.

Saved manuals consist of short paragraphs, lists and tables, of which article extractors drop a third. So all text is
kept here, except what is marked as navigation or consists of links.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from lxml import etree

from twinlex.sources.dates import parse_date
from twinlex.sources.document import Document
from twinlex.sources.faults import EMPTY, TOO_LARGE, Unreadable
from twinlex.sources.paragraphs import with_title
from twinlex.sources.typography import REFERENCE_NUMBERS, is_citation

Element: TypeAlias = etree._Element

_HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_BLOCKS = _HEADINGS | set(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form "
    "header hr li main ol p pre section summary table td th tr ul".split()
)
_INLINE = ("span", "b", "i", "em", "strong", "code", "kbd", "font", "img", "sub", "sup", "tbody")
_HIDDEN = etree.XPath(".//@hidden/..")
_NEVER_TEXT = ("script", "style", "noscript", "template", "svg", "math", "iframe", "object", "button", "select")
_CONTAINERS = ("nav", "aside", "header", "footer", "dialog", "div", "section", "ul", "ol", "form", "table")
_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:nav(?:bar|igation|header|footer)?|menu|sidebar|breadcrumbs?|footer|masthead|banner|contentinfo"
    r"|cookies?|consent|share|social|newsletter|advert\w*|ads|pagination|toc|comments)(?:$|[\s_-])",
    re.IGNORECASE,
)
_DATE_NAMES = ("article:published_time", "datepublished", "date", "dc.date", "dcterms.date", "dcterms.created")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(\w[\w-]*\s*[:=].*?)\n\1[ \t]*\n", re.DOTALL)
_FIELD = re.compile(r"^(title|date|url)[ \t]*[:=][ \t]*(.+)$", re.IGNORECASE | re.MULTILINE)


def read_html(page: str) -> Document:
    root = parse_html(page)
    meta = {
        (tag.get("property") or tag.get("name") or tag.get("itemprop") or "").lower(): tag.get("content")
        for tag in root.iter("meta")
    }
    dates = [*map(meta.get, _DATE_NAMES), *re.findall(r'datePublished"\s*:\s*"([^"]+)', page)]
    dates += root.xpath("//time/@datetime")[:1]
    urls = [*root.xpath('//link[@rel="canonical"]/@href'), meta.get("og:url")]
    urls += re.findall(r"<!-- saved from url=\(\d+\)(\S+)", page[:1000])
    title = _squeezed(meta.get("og:title") or root.findtext("head/title") or "")
    content = main_content(root)
    heading = _first_heading(content)
    for wording in _HIDDEN(content):  # One of several, among which a script chooses.
        wording.text, wording.tail = f" {wording.text or ''}", f" {wording.tail or ''}"
    etree.strip_tags(content, *_INLINE)  # In C, which spares the walk below most of its steps.
    title = heading if heading and (heading in title or not title) else title
    return Document(
        with_title("\n".join(paragraphs(content)), title),
        title=title or None,
        url=next((str(url) for url in urls if url and url.startswith(("http://", "https://"))), None),
        date=next(filter(None, map(parse_date, dates)), None),
    )


def read_markdown(source: str) -> Document:
    import pyromark

    source, fields = source.replace("\r\n", "\n"), {}
    if front := _FRONT_MATTER.match(source):
        fields = {name.lower(): value.strip().strip("\"'") for name, value in _FIELD.findall(front[2])}
        source = source[front.end() :]
    options = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
    root = parse_html(f"<body>{pyromark.html(source, options=options)}")
    etree.strip_elements(root, "script", "style", with_tail=False)
    for listing in root.xpath('//pre/code[starts-with(@class, "language-")]'):
        listing.clear(keep_tail=True)
    title = fields.get("title") or _first_heading(root) or None
    text = with_title("\n".join(paragraphs(root, keep_links=True)), fields.get("title"))
    return Document(text, title=title, url=fields.get("url"), date=parse_date(fields.get("date")))


def parse_html(page: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(page.encode(errors="replace"), parser) if page.strip() else None
    if any(entry.level_name == "FATAL" and "depth" in entry.message for entry in parser.error_log):
        raise Unreadable(TOO_LARGE, "its elements are nested deeper than the limit of 2,048.")
    if root is None:
        raise Unreadable(EMPTY, "has no text.")
    return root


def main_content(root: Element) -> Element:
    """The page without its furniture, which is removed in place."""
    etree.strip_elements(root, "head", *_NEVER_TEXT, with_tail=False)
    for raised in [raised for raised in root.iter("sup") if _is_reference(raised)]:
        raised.clear(keep_tail=True)
    furniture = [element for element in root.iter(*_CONTAINERS) if _is_furniture(element)]
    whole = _length(root) if furniture else 0
    for element in furniture:
        # Class names mislead: "page with-sidebar" is the whole page.
        if element.tag in ("nav", "footer") or not (
            element.xpath(".//main | .//article") or _length(element) > 0.7 * whole
        ):
            element.clear(keep_tail=True)
    mains = root.xpath('//main | //*[@role="main"]')
    return mains[0] if len(mains) == 1 and _length(mains[0]) else root


def paragraphs(content: Element, keep_links: bool = False) -> Iterator[str]:
    pieces: list[str] = []
    unlinked = False
    links = listings = 0
    for event, element in etree.iterwalk(content, events=("start", "end")):
        tag, step = element.tag, 1 if event == "start" else -1
        if tag in _BLOCKS or element is content:
            if pieces and (unlinked or keep_links or (tag in _HEADINGS and event == "end")):
                yield from filter(None, map(_squeezed, "".join(pieces).split("\N{PARAGRAPH SEPARATOR}")))
            pieces, unlinked = [], False
            listings += step * (tag == "pre")
        elif tag == "a" and element.get("href"):
            links += step
        elif tag == "br" and event == "start":
            pieces.append("\N{PARAGRAPH SEPARATOR}")
        if (text := element.text if event == "start" else element.tail) and (pieces or not text.isspace()):
            pieces.append(text.replace("\n", "\N{PARAGRAPH SEPARATOR}") if listings else text)
            unlinked = unlinked or (not links and any(map(str.isalnum, text)))


def _is_furniture(element: Element) -> bool:
    if element.tag in ("header", "aside"):  # Within an article they hold its heading and its boxes.
        return next(element.iterancestors("article", "main"), None) is None
    get = element.get
    return element.tag in ("nav", "footer", "dialog") or _names_furniture(f"{get('class')} {get('id')} {get('role')}")


@lru_cache(maxsize=4096)
def _names_furniture(names: str) -> bool:
    return _FURNITURE.search(names) is not None


def _is_reference(raised: Element) -> bool:
    """A raised number that points to a source or a footnote, as against an exponent."""
    text = "".join(raised.itertext()).strip()
    if raised.xpath("boolean(parent::a[normalize-space() = normalize-space(sup)] | .//a)"):
        return True
    bracketed = text[:1] == "[" and REFERENCE_NUMBERS.fullmatch(text[1:-1]) is not None
    return bracketed or is_citation(raised.xpath("string(preceding-sibling::node()[1])"), text)


def _first_heading(content: Element) -> str:
    return next((_squeezed("".join(heading.itertext())).rstrip(" ¶#") for heading in content.iter("h1")), "")


def _length(element: Element) -> float:
    return float(element.xpath("string-length(normalize-space())"))


def _squeezed(text: str) -> str:
    return " ".join(text.replace("\N{SOFT HYPHEN}", "").split())
