"""The synonym file of Solr, Elasticsearch and OpenSearch."""

import logging
import re

from twinlex.exports.entries import Entries
from twinlex.lang.stopwords import stopwords

_SYNTAX = re.compile(r"[\\,=#]")

log = logging.getLogger("twinlex")


def synonyms(entries: Entries, ending: str) -> bytes:
    """One rule for each pair. Longer rules would make "voltage" a synonym of "stress", by way of "Spannung"."""
    # Lower case matches behind a lower-case filter whether or not the synonym filter is told to ignore case.
    rules = (", ".join(_SYNTAX.sub(r"\\\g<0>", term.lower()) for term in pair.terms) for pair in entries.pairs)
    return "\n".join([f"# Synonyms written by twinlex: {', '.join(entries.languages)}", *rules, ""]).encode()


def searchable(entries: Entries) -> Entries:
    """The pairs that change a search, and for the better.

    A rule knows no language, so "Matrize, die" would match every German text. A term of symbols alone, which the
    standard tokeniser removes, makes Lucene refuse the whole file.
    """
    common = stopwords(entries.languages[0]) | stopwords(entries.languages[1])
    kept, harmful = {}, []
    for pair in entries.pairs:
        terms = frozenset(term.lower() for term in pair.terms)
        if terms & common or not all(any(map(str.isalnum, term)) for term in terms):
            harmful.append(pair)
        elif len(terms) == 2 and terms not in kept:
            kept[terms] = pair
    if harmful:
        examples = "; ".join(" / ".join(pair.terms) for pair in harmful[:3])
        log.info(f"Left out {len(harmful):,} with a function word or a bare symbol on one side, such as: {examples}.")
    return Entries(entries.languages, list(kept.values()))
