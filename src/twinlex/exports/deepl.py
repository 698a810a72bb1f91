"""DeepL's glossary: no header, one direction, and one target for each source term."""

import csv
import io
import logging

from twinlex.answers import Pair
from twinlex.errors import LimitError
from twinlex.exports.entries import Entries, some
from twinlex.storage.spreadsheets import looks_like_formula

MAX_TERM_BYTES = 1024
MAX_BYTES = 10 * 1024 * 1024

log = logging.getLogger("twinlex")


def glossary(entries: Entries, ending: str) -> bytes:
    """In CSV each row ends in its two languages. DeepL's TSV has no place for them, and no quoting."""
    if ending == ".tsv":
        data = "".join("\t".join(pair.terms) + "\n" for pair in entries.pairs).encode()
    else:
        text = io.StringIO()
        languages = [language.upper() for language in entries.languages]
        rows = ([*pair.terms, *languages] for pair in entries.pairs)
        csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
        data = text.getvalue().encode()
    if len(data) > MAX_BYTES:
        raise LimitError("DeepL takes glossaries of up to 10 MiB, and this one is larger. Ask for more confidence.")
    return data


def one_target_each(entries: Entries) -> Entries:
    """The first, which is the one that the glossary lists first, or else the surest."""
    kept: dict[str, Pair] = {}
    unfit, passed_over = [], []
    for pair in entries.pairs:
        # An apostrophe that keeps a formula from running in a spreadsheet would become part of DeepL's translation.
        if any(not 0 < len(term.encode()) <= MAX_TERM_BYTES or looks_like_formula(term) for term in pair.terms):
            unfit.append(pair)
        elif kept.setdefault(pair.terms[0].lower(), pair) is not pair:
            passed_over.append(pair)
    if passed_over:
        log.info(f"Left out {len(passed_over):,} whose source term has a better target, such as: {some(passed_over)}.")
    if unfit:
        log.info(f"Left out {len(unfit):,} that are too long or begin like a formula, such as: {some(unfit)}.")
    return Entries(entries.languages, list(kept.values()))
