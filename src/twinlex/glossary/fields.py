"""The names that termbases and their tables give to fields, and the values that keep a term out."""

import re
from functools import lru_cache

from twinlex.sources.faults import Unreadable

STATUS, ORIGIN, VERBATIM, PROPOSED = "status", "origin", "verbatim", "proposed"
"""Columns of the sheets that twinlex writes."""
REVIEWED = {"term": "language", "translation": "translated into"}
"""In a list of terms to review: the columns of terms, and those of their languages."""
ACCEPTED, REJECTED, NO_TERM, LEARNED = "accepted", "rejected", "no term", "learned"
SETTLED = {True: "accepted before", False: "rejected before"}
LEARNED_NOTE, PROPOSED_NOTE = "Learned by twinlex", "Proposed by twinlex:"
"""How the notes in twinlex's termbases and thesauri begin."""


def _names(text: str) -> frozenset[str]:
    return frozenset(name.strip() for name in text.split(","))


ONLY_TERM = _names("term, terms, t term, word, label, designation, begriff, benennung, terminus, wort")
TERM = ONLY_TERM | _names(
    "source, target, src, tgt, trg, source term, target term, source text, target text, translation, quelle, ziel,"
    "übersetzung, ausgangssprache, zielsprache, ausgangsbegriff, zielbegriff"
)
LANGUAGE = _names("l code, language, lang, language code, lang code, locale, sprache, sprachcode")
CONCEPT = (
    *("e id", "cid", "concept id", "conceptid", "entry id", "entryid", "iate id", "concept", "entry", "entry number"),
    *("begriffsnummer", "begriffs id", "konzept", "konzept id", "eintrag", "eintragsnummer", "id", "nr", "no"),
)
"""The likeliest first: beside a concept's number, "ID" numbers the terms."""
ONE_TERM_A_CELL = _names("term info, entry id, cid, tid, casesensitive, case sensitive, concept definition")
"""Columns of memoQ, Phrase, Lokalise and Crowdin, whose cells hold no lists and no notes."""

_ABOUT_STATUS = re.compile(
    "status|usage|evaluation|reliability|normative|acceptab|term info|term ?type"
    "|verwendung|gebrauch|bewertung|zulässig|freigabe|gültig"
)
_FORBIDDEN = (
    "forbidden|prohibited|banned|blacklist(?:ed)?|blocked|deprecated|superseded|obsolete|outdated|retired|rejected"
    "|non ?term|not ?(?:recommended|allowed|approved|permitted)|do ?not ?use|don t use|avoid"
    "|downgrade prior to deletion|verboten|gesperrt|veraltet|abgelehnt|unzulässig|negativ|vermeiden"
    "|nicht (?:verwenden|empfohlen|erlaubt|zulässig|zugelassen)"
)
_FORBIDDING = re.compile(rf"(?:is ?)?(?:{_FORBIDDEN})e?r?(?: ?(?:term|benennung))?(?: ?admn ?sts)?")
_YES = _names("yes, y, true, ja, j, wahr, 1, x")
_NO = _names("no, n, false, nein, falsch, 0")
_PERMITTING = _names("allowed, permitted, use, erlaubt, zulässig, verwenden")
_SAYS_RIGHT = _names("accepted, accept, approved, ok, okay, correct, right, akzeptiert, richtig, freigegeben")
_SAYS_WRONG = _names("rejected, reject, wrong, incorrect, no, nein, falsch, abgelehnt, ablehnen")
_SAYS_NO_TERM = _names("no term, not a term, kein begriff, kein terminus, ignore, skip")
_VERDICTS = {
    **dict.fromkeys(_SAYS_RIGHT | _YES - {"x"} | _names("corrected, korrigiert, ✓, ✔"), True),
    **dict.fromkeys(_SAYS_WRONG | _NO | {"✗", "✘"}, False),
    **dict.fromkeys(("", "open", "offen", "?", "unprocessed"), None),
    **dict.fromkeys(_SAYS_NO_TERM, False),
    **{status: said for said, status in SETTLED.items()},
}


@lru_cache(4096)
def plain(label: str) -> str:
    """ "term info" for "Term_Info", and for the "Term_Info.1" that pandas makes of a second one."""
    return " ".join(re.findall(r"[^\W\d_]+", label.lower()))


def may_forbid(name: str) -> bool:
    return bool(_ABOUT_STATUS.search(plain(name))) or is_forbidding(name) or plain(name) in _PERMITTING


def forbids(name: str, value: str) -> bool:
    """True for "Status: deprecated", "Term_Info: CasePermissive;NonTerm", "Forbidden: yes" and "Allowed: no"."""
    if is_forbidding(name):
        return is_yes(value)
    if plain(name) in _PERMITTING and value.strip().lower() in _NO:
        return True
    return len(value) < 200 and may_forbid(name) and any(map(is_forbidding, re.split("[;,|]", value)))


def is_forbidding(label: str) -> bool:
    return bool(_FORBIDDING.fullmatch(plain(label)))


def says_no_term(status: str) -> bool:
    return plain(status) in _SAYS_NO_TERM


def is_yes(value: str) -> bool:
    return value.strip().lower() in _YES


def verdict(status: str, line: int, *, ours: bool) -> bool | None:
    """Whether a status accepts a pair or rejects it. In twinlex's own sheets, a word that says neither is an error."""
    said = status.strip().lower().rstrip(".!")
    if not ours:  # Other tools have many states of work, and numbers for them.
        return False if said in _SAYS_WRONG else None
    if said in _VERDICTS:
        return _VERDICTS[said]
    if is_forbidding(said):
        return False
    detail = f'the status {status[:40]!r} is unknown. Write "{ACCEPTED}" or "{REJECTED}", or leave it empty.'
    raise Unreadable("unknown status", detail, line)


def termbase_verdict(status: str) -> bool | None:
    """The same for a term that twinlex proposed in TBX, where tools offer "preferred", "admitted" and "deprecated"."""
    if is_forbidding(status):
        return False
    return True if plain(status).startswith(("preferred", "admitted")) else _VERDICTS.get(plain(status))
