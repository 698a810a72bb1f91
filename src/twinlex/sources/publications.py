"""A paper or patent counts once, from however many databases it comes."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from twinlex.sources import limits
from twinlex.sources.document import Document
from twinlex.sources.tally import Tally

REPEATED = "read before"
LETTERS_COMPARED = 40
"""Of an abstract, at either end. A shorter title is too common to tell a paper by."""


@dataclass(frozen=True, slots=True)
class Publication(Document):
    """A record of a literature or patent database."""

    doi: str | None = None
    patent: str | None = None
    title_only: bool = False


def each_once(documents: Iterable[Document], tally: Tally) -> Iterator[Document]:
    """The first record of each publication in each language. Bare titles come last, as an abstract may yet follow."""
    seen: set[int] = set()
    titles: deque[Publication] = deque()

    def if_new(record: Publication) -> Iterator[Document]:
        sought, known_by = _signatures(record)
        if not seen.isdisjoint(sought):
            tally.skipped.setdefault(REPEATED, []).append(str(record.id))
            return
        name = str(record.id)
        if name == record.doi:
            if (own := hash((record.language, name))) in seen:  # The chapters of a book may share one.
                name = f"{name}#{_letters(record.text)[:LETTERS_COMPARED]}"
            known_by.append(own)
        if len(seen) < limits.PUBLICATION_SIGNATURES:
            seen.update(known_by)
        yield Document(record.text, record.language, name, record.title, record.url, record.date)

    for document in documents:
        if not isinstance(document, Publication):
            yield document
        elif not document.title_only:
            yield from if_new(document)
        else:
            titles.append(document)
            if len(titles) > limits.TITLES_HELD:
                yield from if_new(titles.popleft())
    for title in titles:
        yield from if_new(title)


def _signatures(record: Publication) -> tuple[list[int], list[int]]:
    """Those that show it to be a repeat, and those that it leaves for later records. Two features must agree."""
    if record.patent:  # Patents often share title and abstract with others of their family.
        number = [hash((record.language, re.sub(r"(?<=^[A-Z]{2})0+", "", record.patent)))]
        return number, number
    title = _letters(record.title or "")
    abstract = record.text.removeprefix(record.title or "")
    opening = _letters(abstract[: 2 * LETTERS_COMPARED])[:LETTERS_COMPARED]
    close = _letters(abstract[-2 * LETTERS_COMPARED :])[-LETTERS_COMPARED:]
    pairs = [(record.doi, title[:16]), (record.doi, opening), (title, opening), (title, close)]
    sought = [hash((record.language, *pair)) for pair in pairs if all(pair)]
    dated = [hash((record.language, title, record.date[:4]))] if record.date and len(title) >= LETTERS_COMPARED else []
    return sought + dated * record.title_only, sought + dated


_NO_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


def _letters(text: str) -> str:
    """Without the case, accents, spaces and punctuation in which databases differ."""
    return (
        unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").translate(None, _NO_LETTERS).decode()
    )
