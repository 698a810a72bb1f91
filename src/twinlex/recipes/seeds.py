"""The pairs that self-training starts from, and those that are kept back to test it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from twinlex.arrays import Flags
from twinlex.errors import InputError
from twinlex.induction.induce import shared_spellings
from twinlex.induction.monolingual import Monolingual
from twinlex.lang import language_name
from twinlex.mapping import Pairs
from twinlex.mapping.seeds import hold_out, refuse_swapped
from twinlex.recipes.context import BuildContext
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

log = logging.getLogger("twinlex")

_FEWEST_TERMS = 10
_GLOSSARY_WEIGHT, _LISTED_WEIGHT = 0.5, 0.3


def listed_pairs(context: BuildContext) -> list[tuple[str, str]]:
    """The term base's pairs, as keys. A base has learned from them already."""
    if context.term_bases is None or context.base is not None:
        return []
    forward, backward = context.term_bases
    return [(TextRules.fold(pair.left), TextRules.fold(pair.right)) for pair in forward.listed(backward)]


def asked_terms(context: BuildContext, place: int, listed: Sequence[tuple[str, str]]) -> set[str]:
    """Those whose rows `seeds_and_tests` needs. Both columns of the glossary are among them, as it may be swapped."""
    return {*chain.from_iterable(context.glossary.pairs), *(pair[place] for pair in (*listed, *_told(context)))}


def seeds_and_tests(
    context: BuildContext, texts: Sequence[Monolingual | None], listed: Sequence[tuple[str, str]]
) -> tuple[Pairs, Pairs, int]:
    """Also, how many glossary pairs occur in the text.

    Terms that a base's glossary has can test nothing, and nor can pairs that a model supplied.
    """
    known, from_lists = _rows(texts, context.glossary.pairs), _rows(texts, listed)
    if context.base is None:
        _check_start(context, texts, known, from_lists)
    told = _sharing_a_term(known, _rows(texts, _told(context)))
    seeds, held_out = hold_out(known[~told], context.seed)
    seeds += known[told]
    from_lists = from_lists[~_sharing_a_term(from_lists, held_out)]
    # A listed pair says less, the more other translations its terms have.
    rivals = np.maximum(*(np.bincount(rows)[rows] for rows in (from_lists.source, from_lists.target)))
    seeds = replace(seeds, weights=np.full(len(seeds), _GLOSSARY_WEIGHT, np.float32))
    return seeds + replace(from_lists, weights=(_LISTED_WEIGHT / rivals).astype(np.float32)), held_out, len(known)


def _told(context: BuildContext) -> list[tuple[str, str]]:
    of_base = context.base.glossary.pairs if context.base and context.base.glossary else ()
    return [*of_base, *context.glossary.learned]


def _check_start(context: BuildContext, texts: Sequence[Monolingual | None], known: Pairs, listed: Pairs) -> None:
    """Without a base, there must be something to start from."""
    vocabularies = [one.vocabulary if one else Vocabulary.of([]) for one in texts]
    for text, vocabulary in zip(context.texts, vocabularies, strict=True):
        if len(vocabulary) < _FEWEST_TERMS:
            raise InputError(
                f"The {language_name(text.language)} text is too short to learn from: only {len(vocabulary)} of "
                "its words occur more than once. Add documents, or build on a base, such as --base starter."
            )
    log.info(f"Glossary: {len(known):,} of {len(context.glossary):,} pairs occur in the text.")
    refuse_swapped(len(known), len(_rows(texts[::-1], context.glossary.pairs)))
    shared = len(shared_spellings(*vocabularies))
    if not len(known) and not len(listed) and (len(context.glossary) or shared < _FEWEST_TERMS):
        raise InputError("No glossary pair occurs in the text. Give a glossary of terms that both languages use.")


def _sharing_a_term(pairs: Pairs, others: Pairs) -> Flags:
    return np.asarray(np.isin(pairs.source, others.source) | np.isin(pairs.target, others.target))


def _rows(texts: Sequence[Monolingual | None], pairs: Iterable[tuple[str, str]]) -> Pairs:
    first, second = texts
    if first is None or second is None:
        return Pairs.of([])
    rows = ((first.rows.get(left), second.rows.get(right)) for left, right in pairs)
    return Pairs.of(list(dict.fromkeys((i, j) for i, j in rows if i is not None and j is not None)))
