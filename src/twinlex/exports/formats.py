"""Which format holds what, and the checks that come before any writing."""

import logging
from dataclasses import replace
from pathlib import Path

from twinlex.errors import InputError
from twinlex.exports import deepl, skos, solr, tables, tbx, vectors
from twinlex.exports.entries import Entries
from twinlex.glossary.tbx import one_line
from twinlex.model import Model, load
from twinlex.storage import StrPath, atomic_file

CONFIDENT = 0.8

_VECTORS = {"word2vec": vectors.write_keyed, "projector": vectors.write_projector}
_TABLES = {"csv": tables.delimited, "xlsx": tables.workbook}
_TERMBASES = {"tbx": tbx.termbase, "skos": skos.thesaurus, "deepl": deepl.glossary}
FORMATS = (*_VECTORS, *_TABLES, "solr", *_TERMBASES)

# Other programs go by these endings, and would refuse or misread another format under them.
_ENDINGS = {
    "word2vec": (".bin", ".vec"),
    "csv": (".csv", ".tsv"),
    "deepl": (".csv", ".tsv"),
    "projector": (".tsv",),
    "xlsx": (".xlsx",),
    "tbx": (".tbx",),
    "skos": (".rdf", ".ttl"),
}

log = logging.getLogger("twinlex")


def export(
    model: Model | StrPath | None,
    format: str,
    out: StrPath,
    *,
    min_confidence: float | None = None,
    limit: int | None = None,
    language: str | None = None,
) -> int:
    """Write a model, or the one stored at a path, in one of `FORMATS`. Returns the number of terms or pairs written.

    word2vec and projector hold vectors, of the `limit` most frequent terms of each language. The other formats hold the
    glossary's pairs and the learned ones of `min_confidence` or more, which is 0.8 unless given.

    `language` keeps one language's vectors, without prefixes, or comes first in each pair: it is the source language
    for deepl, and for solr that of the queries, whose rules then work one way.
    """
    path = Path(out)
    _check(format, path, min_confidence, limit)
    model = model if isinstance(model, Model) else load(model)
    spaces = [model.space(language)] if language else model.spaces
    if format in _VECTORS:
        return _VECTORS[format](spaces, path, limit)

    entries = _entries(model, CONFIDENT if min_confidence is None else min_confidence).starting_with(spaces[0].language)
    if format == "solr":
        data, entries = solr.synonyms(entries, model, one_way=bool(language))
    else:
        entries = deepl.one_target_each(entries) if format == "deepl" else entries
        data = (_TABLES | _TERMBASES)[format](entries, path.suffix.lower())
    with atomic_file(path) as file:
        file.write(data)
    known = sum(pair.glossary for pair in entries.pairs)
    log.info(f"Wrote {path}: {known:,} pairs from the glossary and {len(entries.pairs) - known:,} learned.")
    return len(entries.pairs)


def _check(format: str, path: Path, min_confidence: float | None, limit: int | None) -> None:
    if format not in FORMATS:
        raise InputError(f"{format!r} is not a format. Choose from {', '.join(FORMATS)}.")
    implied = [name for name, endings in _ENDINGS.items() if path.suffix.lower() in endings]
    if implied and format not in implied:
        raise InputError(
            f"{path} is named like a file of the format {implied[0]}, not {format}. Change one of the two."
        )
    if limit is not None:
        if format not in _VECTORS:
            raise InputError(f"A limit applies to {' and '.join(_VECTORS)}. For fewer pairs, ask for more confidence.")
        if limit < 1:
            raise InputError(f"The limit must be 1 or more, not {limit}.")
    if min_confidence is not None:
        if format in _VECTORS:
            raise InputError(f"The format {format} holds vectors, which have no confidence.")
        if not 0 <= min_confidence <= 1:
            raise InputError(f"A confidence lies between 0 and 1, and {min_confidence} does not.")
        if format not in _TABLES and min_confidence < CONFIDENT:
            raise InputError(
                f"The format {format} states its pairs as synonyms, so it needs a confidence of {CONFIDENT} or more. "
                "To review weaker pairs, export them as csv or xlsx."
            )


def _entries(model: Model, min_confidence: float) -> Entries:
    # A learned pair that came back in a reviewed sheet stays a learned one, or the next build would test itself on it.
    learned = model.glossary.oriented(*model.languages).learned if model.glossary else ()
    supplied = {tuple(map(model.rules.key, terms)) for terms in learned}
    pairs = [
        replace(
            pair,
            terms=(one_line(pair.terms[0]), one_line(pair.terms[1])),
            glossary=pair.glossary and not (supplied and tuple(map(model.rules.key, pair.terms)) in supplied),
        )
        for pair in model.pairs(min_confidence=min_confidence)
    ]
    if not pairs:
        raise InputError(
            f"This model has no glossary and no learned pair with a confidence of {min_confidence} or more. "
            "Only models made by the recipes best and fast have confidences."
        )
    return Entries(model.languages, pairs)
