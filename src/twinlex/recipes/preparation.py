"""Everything that each language's text can tell on its own."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from twinlex import progress
from twinlex.arrays import Floats, Ints
from twinlex.induction.associations import associations
from twinlex.induction.base import known_parts, known_phrases
from twinlex.induction.formation import attested
from twinlex.induction.induce import Side
from twinlex.induction.inventory import Inventory
from twinlex.induction.views import Counts, side
from twinlex.lang.grammar import dictionary
from twinlex.lexicon.associations import Associations
from twinlex.mapping import Pairs
from twinlex.native.threads import map_threads
from twinlex.recipes.context import BuildContext
from twinlex.recipes.estimate import check_ranking
from twinlex.recipes.seeds import listed_pairs, seeds_and_tests

_SMALL_TEXT = 500_000
_ROOT_OF_WORDS_FOR_EACH_COUNT = 2500
_FREQUENT, _FREQUENT_TERMS_FOR_EACH_DIMENSION, _FEWEST_DIMENSIONS = 10, 20, 8


@dataclass(frozen=True, eq=False)
class Prepared:
    sides: tuple[Side, Side]
    views: list[dict[str, Floats]]
    dim: int
    seeds: Pairs
    held_out: Pairs
    usable_pairs: int
    attested: list[Ints]
    agreement: list[dict[str, str]]
    associations: list[Associations | None]
    rows: list[Ints] | None = None
    """On a base: where the text's terms stand among all."""


def prepare(context: BuildContext, least_count: int, most_dimensions: int) -> Prepared:
    """On a base, a language may have no text, or none with a term in it."""
    # In a small text even a word that occurs twice is worth having, and in a huge one memory sets the bar.
    words = context.fewer_words or max(len(text.tokens) for text in context.texts)
    min_count = 2 if words < _SMALL_TEXT else max(least_count, round(words**0.5 / _ROOT_OF_WORDS_FOR_EACH_COUNT))
    frequent = min(int(np.count_nonzero(text.vocabulary.counts >= _FREQUENT)) for text in context.texts)
    dim = int(np.clip(frequent // _FREQUENT_TERMS_FOR_EACH_DIMENSION, _FEWEST_DIMENSIONS, most_dimensions))
    check_ranking(context.texts, min_count, dim, context.threads)
    listed = listed_pairs(context)
    with progress.task("Finding terms and phrases"):
        inventories = [_inventory(context, place, min_count, listed) for place in (0, 1)]
    dictionary.cache_clear()  # Hundreds of megabytes.
    seeds, held_out, usable = seeds_and_tests(context, inventories, listed)
    present = [one for one in inventories if one]
    with progress.task("Counting contexts"):
        counts = dict(
            zip(
                present,
                map_threads(partial(Counts.of, dim=dim, seed=context.seed), present, context.threads),
                strict=True,
            )
        )
        runs = dict(
            zip(present, map_threads(attested, [one.words.text for one in present], context.threads), strict=True)
        )
        links = dict(zip(present, map_threads(associations, present, context.threads), strict=True))
    first, second = (
        side(one, counts[one], other.vocabulary if other else None) if one else Side.empty(text.language)
        for one, other, text in zip(inventories, inventories[::-1], context.texts, strict=True)
    )
    return Prepared(
        (first, second),
        [counts[one].views if one else {} for one in inventories],
        dim,
        seeds,
        held_out,
        usable,
        [runs[one] if one else np.zeros(0, np.uint32) for one in inventories],
        [one.agreement if one else {} for one in inventories],
        [links[one] if one else None for one in inventories],
    )


def _inventory(context: BuildContext, place: int, min_count: int, listed: list[tuple[str, str]]) -> Inventory | None:
    text = context.texts[place]
    often = text.vocabulary.terms[: int(np.count_nonzero(text.vocabulary.counts >= min_count))]
    if not any(term.isalpha() for term in often):
        return None
    wanted = [text.rules.key(pair[place]) for pair in context.glossary.pairs]
    phrases = [pair[place] for pair in listed if " " in pair[place]]
    if context.base is None:
        return Inventory.of(text, min_count, wanted, phrases)
    space = context.base.spaces[place]
    return Inventory.of(text, min_count, wanted + known_phrases(space), phrases, known_parts(space))
