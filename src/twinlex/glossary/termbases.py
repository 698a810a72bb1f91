"""TBX, MultiTerm's XML and TMX. All nest terms in languages and languages in entries, under other names."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from twinlex.glossary import fields
from twinlex.glossary.entries import Entry
from twinlex.sources.names import named_language
from twinlex.sources.tables import Row


class Dialect(NamedTuple):
    entries: tuple[str, ...]
    languages: tuple[str, ...]
    term: str
    not_text: tuple[str, ...] = ("bpt", "ept", "ph", "it", "ut")
    """These carry the formatting codes of the document that a term came from."""


_TBX = Dialect(("termEntry", "conceptEntry", "entry"), ("langSet", "langSec", "langGroup"), "term")
DIALECTS = {
    "martif": _TBX,
    "tbx": _TBX,
    "mtf": Dialect(("conceptGrp",), ("languageGrp",), "term"),
    "tmx": Dialect(("tu",), ("tuv",), "seg"),
}
"""By the name of the root element."""

_LANGUAGE_ATTRIBUTES = ("{http://www.w3.org/XML/1998/namespace}lang", "lang", "type")

Field = tuple[str, str]


def termbase_entries(root: etree._Element, dialect: Dialect) -> Iterator[Entry]:
    etree.strip_elements(root, *_any_namespace(dialect.not_text), with_tail=False)
    for element in root.iter(*_any_namespace(dialect.entries)):
        yield from _entry(element, dialect)


def _entry(element: etree._Element, dialect: Dialect) -> Iterator[Entry]:
    about_entry = list(_fields(element, dialect))
    terms: dict[str, list[tuple[str, list[Field]]]] = defaultdict(list)
    for section in element.iter(*_any_namespace(dialect.languages)):
        if language := _language(section):
            about_language = list(_fields(section, dialect))
            for term in section.iter(f"{{*}}{dialect.term}"):
                about_term = [field for group in _groups(term, section) for field in _fields(group, dialect)]
                terms[language].append((" ".join("".join(term.itertext()).split()), about_language + about_term))

    row = Row(element.sourceline, [text for found in terms.values() for text, _ in found], 0)
    entry = Entry({}, row, verbatim=True, learned=any(note.startswith(fields.LEARNED_NOTE) for _, note in about_entry))
    for _, note in about_entry:
        if note.startswith(fields.PROPOSED_NOTE):
            language, _, proposed = note.removeprefix(fields.PROPOSED_NOTE).partition(":")
            entry.proposal = language.strip(), proposed.strip()
    if entry.proposal:
        every = [*about_entry, *(field for found in terms.values() for _, about in found for field in about)]
        said = {fields.termbase_verdict(value) for name, value in every if fields.may_forbid(name)}
        entry.accepted = False if False in said else True if True in said else None
        if entry.accepted is None and ("processStatus", "finalized") in every:
            entry.accepted = entry.settled = True
    elif _forbidden(about_entry):
        return
    for language, found in terms.items():
        entry.cells[language] = [text for text, about in found if entry.accepted is False or not _forbidden(about)]
        entry.forbidden |= len(entry.cells[language]) < len(found)
    yield entry


def _groups(term: etree._Element, section: etree._Element) -> Iterator[etree._Element]:
    """The elements around a term that are about it alone."""
    for group in term.iterancestors():
        if group is section:
            return
        yield group


def _fields(element: etree._Element, dialect: Dialect) -> Iterator[Field]:
    """Those of this level. A field is named by its `type`, or in TBX's other style by its tag."""
    for child in element.iterchildren(etree.Element):
        tag = child.tag.rpartition("}")[2]
        if tag == dialect.term or tag in dialect.languages:
            continue
        if len(child) == 0:
            yield child.get("type", tag), (child.text or "").strip()
        elif next(child.iter(f"{{*}}{dialect.term}"), None) is None:
            yield from _fields(child, dialect)


def _forbidden(about: list[Field]) -> bool:
    return any(fields.forbids(name, value) for name, value in about)


def _language(section: etree._Element) -> str | None:
    labels = (one.get(name) for one in (section, *section.iterfind("{*}language")) for name in _LANGUAGE_ATTRIBUTES)
    return next((code for label in labels if label and (code := named_language(label))), None)


def _any_namespace(tags: tuple[str, ...]) -> list[str]:
    return [f"{{*}}{tag}" for tag in tags]
