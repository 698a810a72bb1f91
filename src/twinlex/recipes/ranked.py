"""The default recipes: base forms and phrases, several views of their meanings, and a ranker that trains itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from twinlex import progress
from twinlex.induction.base import Based, Union
from twinlex.induction.formation import own_parts
from twinlex.induction.induce import Induction, calibration_offset
from twinlex.induction.joint import View
from twinlex.induction.quality import quality_report
from twinlex.induction.rounds import Round
from twinlex.induction.views import VIEW_WEIGHTS
from twinlex.lexicon.analysis import Analysis
from twinlex.lexicon.formation import WordFormation
from twinlex.lexicon.space import Space
from twinlex.lexicon.subset import take
from twinlex.lexicon.translations import Translations
from twinlex.mapping import Pairs
from twinlex.model import Model
from twinlex.neighbors.blas import one_blas_thread
from twinlex.ranker.defaults import default_reranker
from twinlex.recipes.context import BuildContext
from twinlex.recipes.preparation import Prepared, Recipe, prepare

ALL_TERMS = 10**9
Tables = tuple[Translations, Translations]

BEST = Recipe(min_count=3, dim=288, rounds=(8_000, 12_000, 20_000, 24_000, 50_000))
FAST = Recipe(min_count=8, dim=160, rounds=(6_000, 12_000))


def build_ranked(context: BuildContext, recipe: Recipe) -> Model:
    with one_blas_thread():
        prepared = prepare(context, recipe)
        if context.base is not None:
            return _on_base(context, context.base, recipe, prepared)
        induction = own_induction(context, recipe, prepared)
        return assemble(context, prepared, induction, *self_train(context, recipe, induction))


def own_induction(context: BuildContext, recipe: Recipe, prepared: Prepared) -> Induction:
    first, second = prepared.views
    views = [View((first[name], second[name]), weight) for name, weight in VIEW_WEIGHTS.items()]
    dim = min(prepared.dim * len(views), recipe.dim)
    offset = calibration_offset(context.fewer_words)
    return Induction(prepared.sides, views, prepared.seeds, dim, offset, context.threads, context.spread)


def self_train(context: BuildContext, recipe: Recipe, induction: Induction) -> tuple[Round, Tables]:
    sizes = [min(size, len(side.vocabulary)) for size in (*recipe.rounds, ALL_TERMS) for side in induction.sides]
    pairs = context.pairs("pairs-0", recipe, partial(induction.first_pairs, context.seed))
    with progress.task("Ranking translations", sum(sizes), "terms") as advance:

        def improved(pairs: Pairs, size: int) -> Pairs:
            return induction.next_pairs(induction.tables(induction.round(pairs, size), advance))

        for number, size in enumerate(recipe.rounds, 1):
            pairs = context.pairs(f"pairs-{number}", recipe, partial(improved, pairs, size))
        last = induction.round(pairs, ALL_TERMS)
        return last, induction.tables(last, advance)


def assemble(context: BuildContext, prepared: Prepared, induction: Induction, last: Round, tables: Tables) -> Model:
    words = {text.language: len(text.tokens) for text in context.texts}
    report = quality_report(tables, prepared.held_out, prepared.usable_pairs, words, context.base is not None)
    info = {"coverage": {"pairs": len(context.glossary), "usable": prepared.usable_pairs}, "verdict": report.to_json()}
    if context.base is not None and not any(words.values()):  # With no new text, the base's verdict stands.
        info = {name: context.base.info.get(name, value) for name, value in info.items()}
    else:
        report.tell()
    weights, spaces = induction.weights("inferred"), []
    for side, terms, table, affinities in zip(induction.sides, last.sides, tables, last.affinities, strict=True):
        analysis = Analysis(
            terms.attributes, side.forms, table, affinities.kept(), weights, induction.calibration_offset
        )
        spaces.append(Space(side.language, side.vocabulary, terms.vectors, analysis=analysis))
    with progress.task("Learning how terms are put together"):
        return Model(_composing(context, prepared, spaces), context.texts[0].rules, context.glossary, info)


def _composing(context: BuildContext, prepared: Prepared, spaces: Sequence[Space]) -> tuple[Space, Space]:
    """The spaces with all that listed and composed translations need. A base's knowledge of that is added to."""
    inherited = (
        [one.analysis and one.analysis.formation for one in context.base.spaces] if context.base else [None, None]
    )
    told = set(context.base.glossary.pairs) if context.base and context.base.glossary and all(inherited) else set()
    key = context.texts[0].rules.key
    glossary = [(key(left), key(right)) for left, right in context.glossary.pairs if (left, right) not in told]
    parts = own_parts(spaces, glossary, prepared.agreement, prepared.rows if all(inherited) else None)
    completed = []
    for side, (space, earlier) in enumerate(zip(spaces, inherited, strict=True)):
        assert space.analysis is not None
        formation = WordFormation(parts[side], prepared.attested[side])
        analysis = replace(
            space.analysis,
            formation=earlier.joined(formation) if isinstance(earlier, WordFormation) else formation,
            reranker=default_reranker(space.language, spaces[1 - side].language),
            associations=prepared.associations[side],
            term_base=context.term_bases[side] if context.term_bases else None,
        )
        completed.append(replace(space, analysis=analysis))
    return completed[0], completed[1]


def _on_base(context: BuildContext, base: Model, recipe: Recipe, own: Prepared) -> Model:
    """The new text is learned on its own, if it is ample. Then its terms are ranked among those of the base too."""
    based = Based((Union.of(base.spaces[0], own.sides[0]), Union.of(base.spaces[1], own.sides[1])))
    alone, own_tables = None, None
    if all(own.views) and len(own.seeds) and context.fewer_words >= Based.LEARNED_ALONE_FROM:
        alone = own_induction(context, recipe, own)
        own_tables = self_train(context, recipe, alone)[1]
    pairs = alone.next_pairs(own_tables) if alone and own_tables else own.seeds
    induction = based.induction(alone, pairs, context.fewer_words, context.threads, context.spread)
    with progress.task("Joining the base", sum(map(len, based.asked)), "terms") as advance:
        last = induction.round(induction.seeds, ALL_TERMS, based.asked if len(induction.views) == 1 else None)
        tables = based.blended(induction.tables(last, advance, based.asked), own_tables)
    links = [union.associations(new) for union, new in zip(based.unions, own.associations, strict=True)]
    joint = replace(
        own,
        associations=links,
        held_out=based.renumbered(own.held_out),
        rows=[union.own_rows for union in based.unions],
    )
    model = assemble(context, joint, induction, last, tables)
    counts = [union.true_counts for union in based.unions]
    spaces = [
        replace(one, vocabulary=replace(one.vocabulary, counts=true))
        for one, true in zip(model.spaces, counts, strict=True)
    ]
    ordered = take(spaces, [np.argsort(-true, kind="stable") for true in counts])
    return replace(model, spaces=ordered, info=model.info | {"base": base.fingerprint})
