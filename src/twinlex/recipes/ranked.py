"""The default recipes: base forms and phrases, several views of their meanings, and a ranker that trains itself."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from twinlex import progress
from twinlex.corpus import EncodedText
from twinlex.errors import InputError
from twinlex.induction import predicted
from twinlex.induction.base import OWN_VIEWS_FROM, Based, Union, known_parts, known_phrases
from twinlex.induction.induce import Induction, calibration_offset, shared_spellings
from twinlex.induction.inventory import Inventory
from twinlex.induction.joint import View, held
from twinlex.induction.quality import quality_report
from twinlex.induction.rounds import Round
from twinlex.induction.views import WINDOWS, Counts, sides
from twinlex.lang.codes import language_name
from twinlex.lexicon.analysis import Analysis
from twinlex.lexicon.space import Space
from twinlex.lexicon.subset import take
from twinlex.lexicon.translations import Translations
from twinlex.mapping import Pairs
from twinlex.mapping.seeds import hold_out, refuse_swapped
from twinlex.model import Model
from twinlex.native.threads import map_threads
from twinlex.neighbors.blas import one_blas_thread
from twinlex.recipes.estimate import check_training
from twinlex.recipes.job import Job
from twinlex.training.options import Word2Vec
from twinlex.vectors import Vectors

log = logging.getLogger("twinlex")

ALL_TERMS = 10**9
_FEWEST_TERMS = 10
_SEED_WEIGHT = 0.5
_VIEW_WEIGHTS = {"topic": 0.9, "grammar": 0.9, "neighbour": 0.8, "cbow": 0.7, "skipgram": 0.8}


@dataclass(frozen=True)
class Recipe:
    min_count: int
    dim: int
    algorithms: tuple[str, ...]
    """The kinds of word2vec that join the counted views."""
    rounds: tuple[int, ...]
    """How many of each language's terms each round of self-training ranks, before the last one ranks all."""


BEST = Recipe(min_count=3, dim=288, algorithms=("cbow", "skipgram"), rounds=(8_000, 12_000, 20_000, 24_000, 50_000))
FAST = Recipe(min_count=8, dim=160, algorithms=(), rounds=(6_000, 12_000))


@dataclass(frozen=True, eq=False)
class Prepared:
    induction: Induction
    held_out: Pairs
    info: dict[str, Any]


def build_ranked(job: Job, recipe: Recipe) -> Model:
    with one_blas_thread():
        own = prepare(job, recipe)
        last, tables = self_train(job, recipe, own)
        return assemble(job, own, last, tables) if job.base is None else _on_base(job, job.base, own, tables)


def _on_base(job: Job, base: Model, own: Prepared, own_tables: tuple[Translations, Translations]) -> Model:
    """One more round, among the terms of both the base and the new text."""
    based = Based((Union.of(base.spaces[0], own.induction.sides[0]), Union.of(base.spaces[1], own.induction.sides[1])))
    tokens = min(len(text.tokens) for text in job.texts)
    induction = based.induction(own.induction, own.induction.next_pairs(own_tables), tokens)
    with progress.task("Joining the base", sum(len(side.vocabulary) for side in induction.sides), "terms") as advance:
        last = induction.round(induction.seeds, ALL_TERMS)
        tables = based.blended(induction.tables(last, advance), own_tables)
    joint = Prepared(induction, based.renumbered(own.held_out), own.info | {"base": base.fingerprint})
    model = assemble(job, joint, last, tables)
    counts = [union.true_counts for union in based.unions]
    spaces = [
        replace(one, vocabulary=replace(one.vocabulary, counts=true))
        for one, true in zip(model.spaces, counts, strict=True)
    ]
    return replace(model, spaces=take(spaces, [np.argsort(-true, kind="stable") for true in counts]))


def prepare(job: Job, recipe: Recipe) -> Prepared:
    """Everything that each language can tell on its own."""
    tokens = min(len(text.tokens) for text in job.texts)
    # In a small text even a word that occurs twice is worth having, and in a huge one memory sets the bar.
    min_count = 2 if tokens < 500_000 else max(recipe.min_count, round(tokens**0.5 / 2500))
    frequent = min(int(np.count_nonzero(text.vocabulary.counts >= 10)) for text in job.texts)
    dim = int(np.clip(frequent // 20, 8, recipe.dim))
    algorithms = recipe.algorithms if job.base is None or tokens >= OWN_VIEWS_FROM else ()
    if job.epochs and not algorithms:
        log.warning("epochs has no effect here: this build trains no word2vec.")
    trainings = {name: _sized(predicted.SETTINGS[name], job, dim, min_count) for name in algorithms}
    check_training(job.texts, [*trainings.values(), Word2Vec(dim=dim, min_count=min_count, epochs=3)])

    def inventory(text: EncodedText) -> Inventory:
        side = job.glossary.languages.index(text.language)
        wanted = [text.rules.key(pair[side]) for pair in job.glossary.pairs]
        if job.base is None:
            return Inventory.of(text, min_count, wanted, {})
        space = job.base.space(text.language)
        return Inventory.of(text, min_count, wanted + known_phrases(space), known_parts(space))

    with progress.task("Finding terms and phrases"):
        inventories = [inventory(text) for text in job.texts]
    known = _glossary_rows(job, inventories)
    with progress.task("Counting contexts"):
        counts = map_threads(partial(Counts.of, dim=dim, seed=job.seed), inventories, job.threads)
    views = [View((counts[0].views[name], counts[1].views[name]), _VIEW_WEIGHTS[name]) for name in WINDOWS]
    info: dict[str, Any] = {"coverage": {"pairs": len(job.glossary), "usable": len(known)}}
    for name, options in trainings.items():
        trained = job.runner.each(partial(_train, job, options), inventories)
        first, second = (held(predicted.term_vectors(*both)) for both in zip(inventories, trained, strict=True))
        views.append(View((first, second), _VIEW_WEIGHTS[name]))
        info["training"] = {vectors.language: vectors.training for vectors in trained}

    seeds, held_out = _seeds_and_tests(job, inventories, known)
    induction = Induction(
        sides(inventories, counts),
        views,
        seeds,
        min(dim * len(views), recipe.dim),
        calibration_offset(tokens),
        job.threads,
    )
    return Prepared(induction, held_out, info)


def self_train(job: Job, recipe: Recipe, prepared: Prepared) -> tuple[Round, tuple[Translations, Translations]]:
    induction = prepared.induction
    sizes = [min(size, len(side.vocabulary)) for size in (*recipe.rounds, ALL_TERMS) for side in induction.sides]
    pairs = job.pairs("pairs-0", recipe, partial(induction.first_pairs, job.seed))
    with progress.task("Ranking translations", sum(sizes), "terms") as advance:

        def improved(pairs: Pairs, size: int) -> Pairs:
            return induction.next_pairs(induction.tables(induction.round(pairs, size), advance))

        for number, size in enumerate(recipe.rounds, 1):
            pairs = job.pairs(f"pairs-{number}", recipe, partial(improved, pairs, size))
        last = induction.round(pairs, ALL_TERMS)
        return last, induction.tables(last, advance)


def assemble(job: Job, prepared: Prepared, last: Round, tables: tuple[Translations, Translations]) -> Model:
    weights = prepared.induction.weights("inferred")
    first, second = (
        Space(
            side.language,
            side.vocabulary,
            terms.vectors,
            analysis=Analysis(
                terms.attributes, side.forms, table, affinities.kept(), weights, prepared.induction.calibration_offset
            ),
        )
        for side, terms, table, affinities in zip(
            prepared.induction.sides, last.sides, tables, last.affinities, strict=True
        )
    )
    words = {text.language: len(text.tokens) for text in job.texts}
    report = quality_report(tables, prepared.held_out, prepared.info["coverage"]["usable"], words, job.base is not None)
    report.tell()
    return Model((first, second), job.texts[0].rules, job.glossary, prepared.info | {"verdict": report.to_json()})


def _sized(options: Word2Vec, job: Job, dim: int, min_count: int) -> Word2Vec:
    """A large text needs fewer passes."""
    epochs = job.epochs or max(1, min(options.epochs, 10**9 // max(len(text.tokens) for text in job.texts)))
    return replace(options, dim=max(8, dim * 2 // 3), epochs=epochs, min_count=min_count, threads=job.threads)


def _train(job: Job, options: Word2Vec, inventory: Inventory) -> Vectors:
    return job.train(inventory.words.text, options, predicted.pieces(inventory, options.min_count))


def _glossary_rows(job: Job, inventories: list[Inventory]) -> Pairs:
    """The glossary's pairs that occur in the texts. Without a base, there must be something to start from."""
    first, second = inventories
    for one in inventories:
        if len(one.vocabulary) < _FEWEST_TERMS:
            raise InputError(
                f"The {language_name(one.language)} text is too short to learn from: "
                f"only {len(one.vocabulary)} of its words occur more than once."
            )
    known = _rows(inventories, job.glossary.pairs)
    log.info(f"Glossary: {len(known):,} of {len(job.glossary):,} pairs occur in the text.")
    refuse_swapped(len(known), len(_rows(inventories[::-1], job.glossary.pairs)))
    if len(known) or job.base is not None:
        return known
    if len(job.glossary) or len(shared_spellings(first.vocabulary, second.vocabulary)) < _FEWEST_TERMS:
        raise InputError("No glossary pair occurs in the text. Give a glossary of terms that both languages use.")
    return known


def _seeds_and_tests(job: Job, inventories: list[Inventory], known: Pairs) -> tuple[Pairs, Pairs]:
    """Terms that a base's glossary has can test nothing, and nor can pairs that a model supplied."""
    of_base = job.base.glossary.pairs if job.base and job.base.glossary else ()
    inherited = _rows(inventories, (*of_base, *job.glossary.learned))
    told = np.isin(known.source, inherited.source) | np.isin(known.target, inherited.target)
    seeds, held_out = hold_out(known[~told], job.seed)
    seeds += known[told]
    return replace(seeds, weights=np.full(len(seeds), _SEED_WEIGHT, np.float32)), held_out


def _rows(inventories: list[Inventory], pairs: Sequence[tuple[str, str]]) -> Pairs:
    rows = [(inventories[0].row(left), inventories[1].row(right)) for left, right in pairs]
    return Pairs.of(list(dict.fromkeys((i, j) for i, j in rows if i is not None and j is not None)))
