"""Make the bundled starter model: learn a full one, keep today's engineering terms, and store them small.

    python tools/starter/make.py DATA WORK

DATA is the benchmark's folder. WORK keeps the full model, which a second run reuses, and `held-out`: the starter
without a tenth of the lists, on which `benchmarks/fit_reranker.py` fits.
"""

import logging
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from lists import BIT, is_a_general_sense, is_held_out, read_lists, technical_senses, term_bases
from technical import anchors, modern_counts, nearness, technical_pairs

import twinlex
from twinlex.arrays import best_first, unit
from twinlex.cluster import runner
from twinlex.induction.associations import default_weights
from twinlex.induction.formation import own_parts, part_translations
from twinlex.lexicon.attributes import COMMON_TERMS, DEBRIS
from twinlex.lexicon.formation import AGREEMENT
from twinlex.lexicon.subset import take
from twinlex.lexicon.tables import Sums
from twinlex.lexicon.translations import Translations
from twinlex.model import STARTER
from twinlex.native.threads import thread_count
from twinlex.neighbors import hubness
from twinlex.ranker.defaults import default_reranker
from twinlex.recipes.context import BuildContext
from twinlex.recipes.ranked import BEST, build_ranked

TERMS = {"de": 45_000, "en": 51_000}
LINKS = {"de": 750_000, "en": 1_000_000}
FRAGMENT, WORTH_OF_OLD_TEXT, FUNCTION_WORD_COUNT = 0.08, 0.1, 2000
# What speaks for keeping a term.
MERITS = {"count": 1, "technical": 3, "translated": 1, "in titles": 1, "abbreviation": 2}
MERITS |= {"never modern": -1, "noise": -2, "foreign": -0.7, "phrase": -0.5, "fragment": -2}
DIMENSIONS = 96
TRANSLATIONS = 5
WEAKEST_AFFINITY = 0.05


def sources(data, *folders):
    library = [data / "library" / f"{name}.jsonl.gz" for name in ("train", "science")]
    return library + [f"{code}={data}/{folder}/{code}.jsonl.gz" for folder in folders for code in TERMS]


def full_model(data, listed):
    corpus = twinlex.ingest(sources(data, "corpus", "modern"))
    glossary = twinlex.read_glossary("builtin", ("de", "en"))
    senses = technical_senses(glossary, listed)
    seeds = [pair for pair in listed if not is_held_out(pair) and pair.left.lower() != pair.right.lower()]
    seeds = [pair for pair in seeds if pair.lists & BIT["twinlex"] or not is_a_general_sense(senses, *pair[:2])]
    with runner(None) as local:
        texts = corpus.text("de"), corpus.text("en")
        model = build_ranked(
            BuildContext(texts, glossary, None, None, thread_count(), 0, local, None, term_bases(seeds)), BEST
        )
    sizes = {kind: corpus.summary()[kind] for kind in ("documents", "tokens")}
    return replace(model, info={"recipe": "best", "seed": 0, "corpus": sizes})


def merits(model, side, modern, near):
    space, (technical, unwanted) = model.spaces[side], near
    attributes, counts = space.terms.attributes, space.vocabulary.counts
    links, phrase = space.analysis.associations, attributes["words"] > 1
    defined = [space.vocabulary.rows.get(form.short.lower(), -1) for form in links.long_forms if form.documents > 1]
    features = {
        "count": np.log(modern + counts * WORTH_OF_OLD_TEXT),
        "never modern": modern == 0,
        "technical": technical,
        "translated": space.analysis.translations.confidence[:, 0],
        "noise": attributes["noise"],
        "foreign": attributes["foreign"],
        "phrase": phrase,
        "fragment": phrase & (links.share("whole", slice(None)) < FRAGMENT),
        "in titles": links.share("titled", slice(None)),
        "abbreviation": np.isin(np.arange(len(counts)), defined),
    }
    merit = sum(weight * features[name].astype(float) for name, weight in MERITS.items())
    debris = (attributes["noise"] >= DEBRIS) | (unwanted > 0)
    merit[debris] = -np.inf
    merit[(attributes["noise"] >= 2) & (counts > FUNCTION_WORD_COUNT)] = (
        np.inf
    )  # Function words tell a sentence's language.
    merit[anchors(model, side)] = np.inf
    return merit


def shrunk(space, other, axes):
    matrix = unit(space.matrix @ axes)
    attributes, table, affinities = space.analysis.attributes, space.analysis.translations, space.analysis.affinities
    attributes["hubness"] = hubness(matrix, unit(other.matrix[:COMMON_TERMS] @ axes))
    roots = [
        np.concatenate([one.terms.attributes[name] for name in ("root", "modifier_root", "head_root")])
        for one in (space, other)
    ]
    used = np.isin(affinities.roots.left, roots[0]) & np.isin(affinities.roots.right, roots[1])
    used &= affinities.roots.values > WEAKEST_AFFINITY
    analysis = replace(
        space.analysis,
        translations=Translations(*(one[:, :TRANSLATIONS] for one in (table.rows, table.confidence, table.evidence))),
        affinities=replace(affinities, roots=Sums(affinities.roots.keys[used], affinities.roots.values[used])),
        associations=replace(space.analysis.associations.pruned(LINKS[space.language]), weights=default_weights()),
        reranker=default_reranker(space.language, other.language),
    )
    vocabulary = replace(space.vocabulary, counts=space.vocabulary.counts.astype(np.int32))
    return replace(space, vocabulary=vocabulary, matrix=matrix, analysis=analysis)


def pruned(full, data, near):
    modern = twinlex.ingest(sources(data, "modern"))
    kept = []
    for side, space in enumerate(full.spaces):
        merit = merits(full, side, modern_counts(space, modern.text(space.language)), near[side])
        kept.append(np.sort(best_first(merit, TERMS[space.language])))
    first, second = take(full.spaces, kept)
    both = np.vstack([first.matrix, second.matrix])
    axes = np.linalg.eigh(both.T @ both)[1][:, ::-1][:, :DIMENSIONS]
    spaces = shrunk(first, second, axes), shrunk(second, first, axes)
    keys = [tuple(map(full.rules.key, pair)) for pair in full.glossary.pairs]
    agreement = [
        {
            term: ending
            for term in one.vocabulary.terms
            if (ending := one.analysis.formation.parts.get(AGREEMENT + term))
        }
        for one in spaces
    ]
    return [
        replace(one, analysis=replace(one.analysis, formation=replace(one.analysis.formation, parts=parts)))
        for one, parts in zip(spaces, own_parts(spaces, keys, agreement), strict=True)
    ]


def with_lists(full, spaces, listed):
    keys = [(pair.left.lower(), pair.right.lower(), 1.0) for pair in listed]
    bases = term_bases(listed, part_translations(full.spaces, keys))
    first, second = (
        replace(one, analysis=replace(one.analysis, term_base=base)) for one, base in zip(spaces, bases, strict=True)
    )
    return twinlex.Model((first, second), full.rules, full.glossary, full.info)


def main(data, work):
    listed = read_lists(data / "open-terms")
    if not (work / "full").exists():
        full_model(data, listed).save(work / "full")
    full = twinlex.load(work / "full")
    full = replace(full, spaces=tuple(replace(space, _rules=None) for space in full.spaces))
    near = [nearness(full, side, listed) for side in (0, 1)]
    spaces, listed = pruned(full, data, near), technical_pairs(full, listed, near)
    with_lists(full, spaces, [pair for pair in listed if not is_held_out(pair)]).save(work / "held-out", quantised=True)
    with_lists(full, spaces, listed).save(STARTER, quantised=True)
    (STARTER / ".twinlex-lock").unlink(missing_ok=True)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    main(*map(Path, sys.argv[1:]))
