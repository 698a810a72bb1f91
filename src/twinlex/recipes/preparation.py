"""Everything that each language's text can tell on its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from twinlex import progress
from twinlex.arrays import Floats, Ints
from twinlex.corpus import EncodedText
from twinlex.induction.base import known_parts, known_phrases
from twinlex.induction.induce import Side
from twinlex.induction.inventory import Inventory
from twinlex.induction.monolingual import Monolingual
from twinlex.induction.views import WINDOWS, count_views, side
from twinlex.lexicon.associations import Associations
from twinlex.mapping import Pairs
from twinlex.native import heap
from twinlex.recipes.context import BuildContext
from twinlex.recipes.estimate import check_ranking
from twinlex.recipes.seeds import asked_terms, listed_pairs, seeds_and_tests

_SMALL_TEXT = 500_000
_ROOT_OF_WORDS_FOR_EACH_COUNT = 4000
"""The study's 400 million German words then keep its terms, those that occur five times."""
_FREQUENT, _FREQUENT_TERMS_FOR_EACH_DIMENSION, _FEWEST_DIMENSIONS = 10, 20, 8


@dataclass(frozen=True)
class Recipe:
    min_count: int
    dim: int
    rounds: tuple[int, ...]
    """How many of each language's terms each round of self-training ranks, before the last one ranks all."""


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


@dataclass(frozen=True, eq=False)
class _Lesson:
    """A text, with what `Inventory.of` and `Monolingual.of` need beside it."""

    text: EncodedText
    min_count: int
    wanted: list[str]
    phrases: list[str]
    asked: set[str]
    parts: Mapping[str, tuple[str, int]] = field(default_factory=dict)


def prepare(context: BuildContext, recipe: Recipe) -> Prepared:
    """On a base, a language may have no text, or none with a term in it."""
    # In a small text even a word that occurs twice is worth having, and in a huge one memory sets the bar.
    words = context.fewer_words or max(len(text.tokens) for text in context.texts)
    min_count = 2 if words < _SMALL_TEXT else max(recipe.min_count, round(words**0.5 / _ROOT_OF_WORDS_FOR_EACH_COUNT))
    frequent = min(int(np.count_nonzero(text.vocabulary.counts >= _FREQUENT)) for text in context.texts)
    dim = int(np.clip(frequent // _FREQUENT_TERMS_FOR_EACH_DIMENSION, _FEWEST_DIMENSIONS, recipe.dim))
    check_ranking(context.texts, min_count, dim, recipe.rounds, context.threads)
    listed = listed_pairs(context)
    with progress.task("Finding terms and phrases"):
        lessons = [_lesson(context, place, min_count, listed) for place in (0, 1)]
        texts = list(context.spread(_find_terms, lessons))
    seeds, held_out, usable = seeds_and_tests(context, texts, listed)
    with progress.task("Counting contexts", len(WINDOWS) * sum(map(bool, texts)), "views") as advance:
        views = count_views(texts, dim, context.seed, context.spread, advance)
    first, second = (
        side(one, counted, other.vocabulary if other else None) if one else Side.empty(text.language)
        for one, counted, other, text in zip(texts, views, texts[::-1], context.texts, strict=True)
    )
    return Prepared(
        (first, second),
        [{name: view.vectors for name, view in counted.items()} for counted in views],
        dim,
        seeds,
        held_out,
        usable,
        [one.attested if one else np.zeros(0, np.uint32) for one in texts],
        [one.agreement if one else {} for one in texts],
        [one.associations if one else None for one in texts],
    )


def _lesson(context: BuildContext, place: int, min_count: int, listed: list[tuple[str, str]]) -> _Lesson:
    text, asked = context.texts[place], asked_terms(context, place, listed)
    wanted = [text.rules.key(pair[place]) for pair in context.glossary.pairs]
    phrases = [pair[place] for pair in listed if " " in pair[place]]
    if context.base is None:
        return _Lesson(text, min_count, wanted, phrases, asked)
    space = context.base.spaces[place]
    return _Lesson(text, min_count, wanted + known_phrases(space), phrases, asked, known_parts(space))


def _find_terms(lesson: _Lesson) -> Monolingual | None:
    words = lesson.text.vocabulary
    if not any(term.isalpha() for term in words.terms[: int(np.count_nonzero(words.counts >= lesson.min_count))]):
        return None
    heap.trim()
    inventory = Inventory.of(lesson.text, lesson.min_count, lesson.wanted, lesson.phrases, lesson.parts)
    return Monolingual.of(inventory, lesson.asked)
