"""Which key of a record holds what. All that differs between databases is in these tables of names."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from twinlex.sources.faults import Unreadable
from twinlex.sources.names import mentioned_languages

NO_TEXT = "without a text column"

# In lower case, without spaces and punctuation, and the most trusted first.
_NAMES = {
    "text": "text fulltext volltext content contents inhalt body bodytext articletext artikeltext pagecontent",
    "abstract": "abstract abstractnote abstracttext abstracts abstractinvertedindex abstractlocalized patentabstract "
    "zusammenfassung kurzfassung dcdescriptionabstract dcdescription",
    "description": "summary description descriptions beschreibung",
    "claims": "claims claimstext ansprüche patentansprüche firstclaim hauptanspruch",
    "title": "title titel articletitle documenttitle itemtitle titleprimary primarytitle inventiontitle patenttitle "
    "titlelocalized titles dctitle displayname headline überschrift heading subject betreff",
    "url": "url link uri href webadresse htmlurl resultlink documenturl espacenetlink dimensionsurl pdflink pdfurl",
    "date": "date datum published publishedat publisheddate datepublished publicationdate pubdate veröffentlicht "
    "veröffentlichungsdatum erscheinungsdatum issued publishedprint publishedonline prismcoverdate coverdate "
    "dcdateissued firstpublicationdate earliestpublication frühesteveröffentlichung patentdate created createdat "
    "timestamp",
    "year": "publicationyear pubyear yearpublished publishedyear erscheinungsjahr veröffentlichungsjahr year jahr",
    "language": "language lang sprache languagecode locale languageoforiginaldocument",
    "id": "id docid documentid identifier",
    "doi": "doi itemdoi prismdoi doilink",
    "patent": "publicationnumber veröffentlichungsnummer patentnumber patentnummer displaykey",
    "pmid": "pmid pubmedid",
    # Only literature and patent databases have these.
    "catalogue": "isbn issn itemtype citationkey containertitle sourcetitle issued assignee inventors applicants",
}
# Web of Science's table heads its columns with tags, among which ID means keywords.
_TAGS = {"TI": "title", "AB": "abstract", "PD": "date", "PY": "year", "LA": "language", "DI": "doi", "UT": "issn"}
_WITH_LANGUAGE = re.compile(r"(.+?)[\s_.(\[-]+(\w+)[)\]]?")


class Column(NamedTuple):
    key: str
    language: str | None = None
    """As in "Abstract (DE)"."""
    abstract: bool = False


@dataclass(frozen=True)
class Fields:
    keys: dict[str, tuple[str, ...]]
    """By role."""
    body: tuple[Column, ...]
    title: tuple[Column, ...]

    @cached_property
    def catalogued(self) -> bool:
        return not self.keys.keys().isdisjoint(("doi", "patent", "pmid", "catalogue"))

    @cached_property
    def readable(self) -> bool:
        """Some databases export titles alone."""
        return bool(self.body or (self.title and self.catalogued))


@lru_cache(maxsize=1024)
def find_fields(keys: tuple[str, ...], text_column: str | None) -> Fields:
    tagged = {"TI", "PY"} <= set(map(str.upper, keys)) or {"TI", "AB"} <= set(keys)
    plain: dict[str, list[Column]] = {}
    for key in keys:
        if len(key) < 200:
            plain.setdefault(_TAGS.get(key.upper(), "") if tagged else _plain(key), [Column(key)])
    unmarked = set(plain)
    for marked in filter(None, (_WITH_LANGUAGE.fullmatch(key[:200]) for key in keys)):
        if (name := _plain(marked[1])) not in unmarked:
            plain.setdefault(name, []).extend(Column(marked[0], code) for code in mentioned_languages(marked[2]))
    found = {role: [plain[name] for name in names.split() if plain.get(name)] for role, names in _NAMES.items()}
    columns = {role: list(itertools.chain(*named)) for role, named in found.items()}
    abstracts = [column._replace(abstract=True) for column in columns["abstract"]]
    title = found["title"][0] if found["title"] else []
    body = columns["text"] + abstracts + columns["description"] + columns["claims"]
    if text_column:
        given = [key for key in keys if _plain(key) == _plain(text_column)][:1]
        body = [Column(key, abstract=any(key == column.key for column in abstracts)) for key in given]
        title = title if body else []
    roles = {role: tuple(column.key for column in named) for role, named in columns.items() if named}
    return Fields(roles, tuple(body), tuple(title))


def no_text(keys: Iterable[str], text_column: str | None, line: int | None) -> Unreadable:
    found = ", ".join(key[:30] for key in itertools.islice(keys, 12)) or "none"
    advice = "" if text_column else " Rename the one that holds it, or name it with --text-column."
    return Unreadable(NO_TEXT, f'no column or key is called "{text_column or "text"}" (found: {found}).{advice}', line)


def _plain(key: str) -> str:
    return re.sub(r"[\W_]+", "", key.lower())
