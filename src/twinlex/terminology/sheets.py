"""Terms with their context and a status, to review in a spreadsheet or a termbase."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from twinlex.errors import InputError
from twinlex.glossary import fields
from twinlex.glossary.tbx import identifier, one_line, tbx_document
from twinlex.sources.detect import FIRST_CLASS
from twinlex.storage import atomic_file
from twinlex.storage.spreadsheets import Cell, write_table
from twinlex.terminology.term import Term, Translation

ENDINGS = (".xlsx", ".csv", ".tsv", ".tbx")
LIKELY = 0.5
"""A less likely translation is not filled in, or accepting the term would accept a guess."""
STATUSES = (fields.ACCEPTED, fields.REJECTED, fields.NO_TERM)


def check_name(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(f"Cannot tell which kind of file {path} should be. End its name in {', '.join(ENDINGS)}.")


def write_terms(terms: Sequence[Term], path: Path) -> None:
    """The undecided ones first."""
    ordered = sorted(terms, key=lambda term: term.accepted is not None)
    if path.suffix.lower() != ".tbx":
        write_table(_rows(ordered), path, {fields.STATUS: STATUSES})
        return
    with atomic_file(path) as file:
        file.write(tbx_document((_entry(term) for term in ordered if term.accepted is not False), basic=False))


def _rows(terms: Sequence[Term]) -> Iterator[list[Cell]]:
    yield [
        *("term", "translation", fields.STATUS, "confidence", "other translations", "sentence", "document", "forms"),
        *("count", "documents", "score", "language", "translated into", fields.PROPOSED),
    ]
    for term in terms:
        best, others = _best(term), term.translations[len(_best(term)) :]
        status = "" if term.accepted is None else fields.SETTLED[term.accepted]
        yield [
            *(term.term, _proposal(term), status, best[0].confidence if best else None),
            *("; ".join(one.term for one in others), term.example.sentence, term.example.id, "; ".join(term.forms)),
            *(term.count, term.documents, term.score, term.language, _other(term), _proposal(term)),
        ]


def _entry(term: Term) -> str:
    def text(value: object) -> str:
        return escape(one_line(str(value)))

    status = "unprocessed" if term.accepted is None else "finalized"
    confidence = best[0].confidence if (best := _best(term)) else None
    about = f"{term.count:,} times in {term.documents:,} documents. Other forms: {'; '.join(term.forms) or 'none'}."
    translated = (
        f'<langSet xml:lang="{_other(term)}"><tig><term>{text(_proposal(term))}</term>'
        + ("" if confidence is None else f"<note>Confidence {confidence:.2f}.</note>")
        + "</tig></langSet>"
    )
    return f"""\
      <termEntry id="t-{identifier({term.language: term.term})}">
        <note>{fields.PROPOSED_NOTE} {_other(term)}: {text(_proposal(term))}</note>
        <langSet xml:lang="{term.language}"><tig>
          <term>{text(term.term)}</term>
          <termNote type="processStatus">{status}</termNote>
          <descripGrp>
            <descrip type="context">{text(term.example.sentence)}</descrip>
            <admin type="source">{text(term.example.id or "")}</admin>
          </descripGrp>
          <note>{text(about)}</note>
        </tig></langSet>
        {translated if best else ""}
      </termEntry>
"""


def _best(term: Term) -> list[Translation]:
    return [one for one in term.translations[:1] if one.confidence is None or one.confidence >= LIKELY]


def _proposal(term: Term) -> str:
    return "".join(one.term for one in _best(term))


def _other(term: Term) -> str:
    return FIRST_CLASS[1 - FIRST_CLASS.index(term.language)]
