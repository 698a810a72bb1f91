"""A termbase in TBX-Basic, in the 2008 edition of ISO 30042 that translation tools commonly import."""

from html import escape

from twinlex.answers import Pair
from twinlex.exports.entries import Entries, provenance
from twinlex.glossary.tbx import tbx_document


def termbase(entries: Entries, ending: str) -> bytes:
    return tbx_document((_entry(pair, entries) for pair in entries.pairs), basic=True)


def _entry(pair: Pair, entries: Entries) -> str:
    terms = "".join(
        f'        <langSet xml:lang="{language}"><tig><term>{escape(term)}</term></tig></langSet>\n'
        for language, term in zip(entries.languages, pair.terms, strict=True)
    )
    return (
        f'      <termEntry id="c-{entries.identifier(pair)}">\n'
        f"        <note>{provenance(pair)}</note>\n"
        f"{terms}"
        "      </termEntry>\n"
    )
