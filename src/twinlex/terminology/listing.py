"""`twinlex.terms`: from sources to a list of terms with translations, under the user's decisions."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from twinlex.errors import InputError, LimitError
from twinlex.model import MOST_RESULTS, Model, load
from twinlex.sources.detect import FIRST_CLASS
from twinlex.sources.document import Document
from twinlex.sources.read import Sources, Tally, read_documents
from twinlex.storage import StrPath
from twinlex.terminology.gathering import Extraction
from twinlex.terminology.review import Verdicts, adopt_review, read_review
from twinlex.terminology.sheets import check_name, write_terms
from twinlex.terminology.term import Term, Terms, Translation

MAX_CHARACTERS = 100_000_000
"""About 15 million words."""
TRANSLATIONS = 3
LEAST_CONFIDENCE = 0.2

log = logging.getLogger("twinlex")


def terms(
    sources: Sources,
    *,
    model: Model | StrPath | None = None,
    k: int = 50,
    out: StrPath | None = None,
    reviewed: StrPath | Sequence[StrPath] = (),
    rejected: bool = False,
    text_column: str | None = None,
) -> Terms:
    """The k best terms of these documents in German and in English. The model only translates, and keeps decisions.

    `out` gets k undecided terms as a sheet or TBX to review. What was decided in the `reviewed` files, or in the file
    that `out` replaces, becomes decisions first. With `rejected`, the terms that the user rejected are listed too.
    """
    if not 1 <= k <= MOST_RESULTS:
        raise InputError(f"k must be from 1 to {MOST_RESULTS:,}, not {k}.")
    if out is not None:
        check_name(out := Path(out))
    model = model if isinstance(model, Model) else load(model)
    reviews = {
        path: read_review(path) for path in ([reviewed] if isinstance(reviewed, str | os.PathLike) else reviewed)
    }
    if out is not None and out.is_file() and out.stat().st_size:
        try:
            reviews = {out: read_review(out)} | reviews
        except InputError as error:
            raise InputError(
                f"{error} It may hold a review, so it stays. Correct it, or write to another name."
            ) from None
    for path, entries in reviews.items():
        adopt_review(entries, model, path)

    tally = Tally()
    extractions = extract(read_documents(sources, text_column=text_column, tally=tally))
    log.info("%s", tally)
    found = listed(extractions, model, k, rejected=rejected, further=out is not None)
    if out is not None:
        write_terms(found, out)
        log.info(f"Wrote {out}: {sum(term.accepted is None for term in found):,} terms to review.")
    elif not found:
        log.warning("Found no terms.")
    return found


def extract(documents: Iterable[Document]) -> list[Extraction]:
    """For German and for English, as far as the documents have them."""
    by_language, size = defaultdict(list), 0
    for document in documents:
        by_language[document.language].append(document)
        if (size := size + len(document.text)) > MAX_CHARACTERS:
            raise LimitError(
                f"Terms are found in up to {MAX_CHARACTERS:,} characters at once. Give a part of the sources."
            )
    others = ", ".join(sorted(map(str, by_language.keys() - set(FIRST_CLASS))))
    if by_language.keys().isdisjoint(FIRST_CLASS):
        raise InputError(f"The sources hold no German or English text{f', only {others}' if others else ''}.")
    if others:
        log.warning("Terms are found in German and English. Left out the documents in: %s.", others)
    return [Extraction(by_language[code], code) for code in FIRST_CLASS if code in by_language]


def listed(
    extractions: Iterable[Extraction],
    model: Model,
    k: int,
    *,
    offset: int = 0,
    rejected: bool = False,
    accepted: bool = True,
    further: bool = False,
) -> Terms:
    """Decided terms are among them as `accepted` and `rejected` say. With `further`, they do not count toward k."""
    verdicts, found = Verdicts(model), Terms()

    def chosen(extraction: Extraction) -> Iterator[Term]:
        counted = 0
        for term in extraction:
            verdict = verdicts.about(term.term, term.language)
            if verdict is None or (accepted if verdict else rejected):
                if counted >= offset:
                    yield term if verdict is None else replace(term, accepted=verdict)
                if (counted := counted + (verdict is None or not further)) == offset + k:
                    return

    for extraction in extractions:
        found += _translated(list(chosen(extraction)), model)
    return found


def _translated(found: list[Term], model: Model) -> list[Term]:
    if not found or set(model.languages) != set(FIRST_CLASS):
        return found
    answers = model.translate_many([term.term for term in found], source=found[0].language, k=TRANSLATIONS)
    return [
        replace(
            term,
            translations=tuple(
                Translation(one.term, one.confidence)
                for one in answer
                if one.confidence is None or one.confidence >= LEAST_CONFIDENCE
            ),
        )
        for term, answer in zip(found, answers, strict=True)
    ]
