"""What databases leave in titles and abstracts: tags, entities, copyright notices and placeholders."""

import html.entities
import re

from twinlex.sources.latex import latex_text

_BLOCKS = "p|br|div|h[1-6]|li|[ou]l|sec|title|list|list-item|abstract|abstracttext|para|t[rdh]|table"
_INLINE = (
    "sub|sup|inf|i|b|u|a|em|strong|span|font|small|tt|italic|bold|underline|sc|scp|monospace|roman|ext-link|uri|xref"
    "|named-content|styled-content|inline-formula|formula|alternatives|math|semantics|m[ion]|mtext|mrow|msub|msup"
)
_TAG = re.compile(
    rf"</?(?:(?:[a-z]\w*:)?({_BLOCKS})|{_INLINE}|[a-z]\w*:[a-z][\w-]*)"
    r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*\s*/?>""",
    re.IGNORECASE,
)
_CLOSING_TAG = re.compile(r"</[\w:-]+>|<br\s*/?>", re.IGNORECASE)
_TEX = re.compile(r"<((?:\w+:)?tex(?:-math)?)\b[^<>]*>([^<]*)</\1>")
_SECOND_WORDING = re.compile(
    r"<((?:\w+:)?annotation)\b[^<>]*>[^<]*</\1>|(?<=math>)\s*" + _TEX.pattern.replace("1", "2")
)
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")

_LABEL = re.compile(r"(?:abstract|summary|zusammenfassung|kurzfassung)[ \t]*[:\n—]\s*", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"\W*(?:(?:no|keine?) (?:abstract|summary|zusammenfassung|kurzfassung)[\w ]*|n/?a|n\.a|none|null|nan|unknown"
    r"|(?:[\w ]*(?:abstract|summary|zusammenfassung)[\w ]*)?(?:not available|unavailable|nicht (?:verfügbar|vorhanden))"
    r"[\w ]*)?\W*",
    re.IGNORECASE,
)
_NOTICE_HINTS = ("©", "opyright", "(C) ", "(c) ", "ublished by", "ights reserved", "ABSTRACT FROM")
_NOTICE = re.compile(
    r"(?:^|(?<=[.!?)\]\"”])|(?=(?:Copyright )?© ?\d{4}))\s{0,3}"
    r"(?:(?:Crown )?Copyright\W{1,4}(?:\([cC]\)|©|\d{4}|(?<=© ))|©|\(?\([cC]\) ?\d{4}|\(C\) The Author"
    r"|\(Psyc\w+ Database|\[ABSTRACT FROM \w+\]|Published by (?=[A-Z])|All rights reserved"
    r"|This article is protected by copyright)",
    re.MULTILINE,
)
_PIECE = re.compile(r".+?(?:[.\]]\)?\s*(?=[A-ZÄÖÜ©(\[])|(?:Ltd|Inc|GmbH|Authors|\(s\))(?=[A-ZÄÖÜ])|$)")
_LEGAL = re.compile(
    r"rights reserved|rechte vorbehalten|\blicen[cs]ee?\b|published by|open.access article|creative commons|copyright"
    r"|on behalf of|government work|public domain|this abstract may|accuracy of the copy|original published version"
    r"|users may print|trading as|rights are reserved|use is permitted",
    re.IGNORECASE,
)
_PROSE_WORD = re.compile(r"(?<!\S)(?!(?:of|the|and|by|for|on|in|und|für|der|von|de|et|al|a|part|authors?)\b)[a-zäöü]+")


def without_markup(text: str) -> str:
    """Without the tags and entities of HTML, JATS and MathML. A sign that means "less than" stays."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" not in text or not _CLOSING_TAG.search(text):
        return text
    text = _TEX.sub(lambda formula: latex_text(formula[2].strip()), _SECOND_WORDING.sub("", text))
    lines = _TAG.sub(lambda tag: "\0" if tag[1] else "", text).split("\0")
    if len(lines) == 1:
        return lines[0].strip()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def bare_abstract(text: str) -> str:
    """What the authors wrote, which may be nothing."""
    if label := _LABEL.match(text):
        text = text[label.end() :]
    if any(map(text.__contains__, _NOTICE_HINTS)):
        text = "\n".join(filter(None, map(_without_notices, text.split("\n"))))
    return "" if len(text) < 80 and _PLACEHOLDER.fullmatch(text) else text


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html.entities.html5.get(f"{name};", entity[0])


def _without_notices(paragraph: str) -> str:
    kept, position = [], 0
    while notice := _NOTICE.search(paragraph, position):
        kept.append(paragraph[position : notice.start()].strip())
        position = max(_end_of_notice(paragraph, notice.start()), notice.end())
    return " ".join(filter(None, [*kept, paragraph[position:].strip()]))


def _end_of_notice(paragraph: str, start: int) -> int:
    """A notice runs on through names and legal phrases, up to the next sentence of prose."""
    for piece in _PIECE.finditer(paragraph, start, start + 2000):
        prose = list(_PROSE_WORD.finditer(paragraph, piece.start(), piece.end()))
        if len(prose) >= 2 and not _LEGAL.search(piece[0]):
            if piece.start() > start:
                return piece.start()
            if start == 0:  # Nothing but the capital of the first word parts the abstract from the publisher.
                return max(
                    (word.start() for word in re.finditer(r"\b[A-ZÄÖÜ]", piece[0][: prose[0].start()])), default=0
                )
    return min(len(paragraph), start + 2000)
