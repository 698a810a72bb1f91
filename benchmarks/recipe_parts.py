"""What each part of the default recipe earns for its time, on the shared corpus with its 655 pairs.

    python benchmarks/recipe_parts.py [PART...]

Scores are of the ranking of the vocabulary, before composed and listed translations join it. On the tuning terms they
are cross-validated, with the weights fitted anew for each line. The starter's model-written pairs are more, and give
steadier figures; no weight of this ranking is fitted on them.
"""

import csv
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from common import DATA, shared_job
from fit_weights import cross_validated_ranks, seen_questions

from twinlex.induction import rounds, views
from twinlex.induction.words import Words
from twinlex.mapping import normalise
from twinlex.neighbors.blas import one_blas_thread
from twinlex.recipes import ranked
from twinlex.recipes.preparation import prepare
from twinlex.training.options import Word2Vec

WRITTEN_PAIRS = Path(__file__).parent.parent / "tools" / "starter" / "terms.tsv"


def written_scores(model):
    with WRITTEN_PAIRS.open(encoding="utf-8") as file:
        pairs = [pair for pair in csv.reader(file, delimiter="\t") if pair[0].lower() != pair[1].lower()]
    accepted = defaultdict(set)
    for pair in pairs:
        rows = [space.forms.listed(term.lower()) for space, term in zip(model.spaces, pair, strict=False)]
        for side in (0, 1) if None not in rows else ():
            accepted[side, rows[side]].add(rows[1 - side])
    right = [
        np.isin(model.spaces[side].analysis.translations.rows[row], [*rows]) for (side, row), rows in accepted.items()
    ]
    return np.mean([(one[0], one.any()) for one in right], axis=0)


def report(name, job, prepared, recipe=ranked.BEST, started=None):
    started = started or time.process_time()
    induction = ranked.own_induction(job, recipe, prepared)
    last, tables = ranked.self_train(job, recipe, induction)
    seconds = time.process_time() - started
    model = ranked.assemble(job, prepared, induction, last, tables)
    ranks = cross_validated_ranks([seen_questions(model, last, side) for side in (0, 1)])
    figures = (np.mean(ranks < 1), np.mean(ranks < 10), *written_scores(model))
    print(f"| {name} |", *(f"{one:.3f} |" for one in figures), f"{seconds:.0f} s |", flush=True)


def with_word2vec(job, prepared):
    """Skip-gram on the base forms. A phrase has the sum of its words."""
    started, added = time.process_time(), []
    for text, side, own in zip(job.texts, prepared.sides, prepared.views, strict=True):
        options = Word2Vec(algorithm="skipgram", dim=prepared.dim, epochs=5, min_count=1)
        trained = job.train(Words.of(text, 1, {}).text, options)
        rows = ([trained.vocabulary.rows[word] for word in term.split(" ")] for term in side.vocabulary.terms)
        added.append(own | {"word2vec": normalise(np.array([trained.matrix[some].sum(axis=0) for some in rows]))[0]})
    with patch.dict(views.VIEW_WEIGHTS, word2vec=0.8):
        report("With a word2vec view", job, replace(prepared, views=added), started=started)


def without_view(name):
    def run(job, prepared):
        others = {view: weight for view, weight in views.VIEW_WEIGHTS.items() if view != name}
        with patch.dict(views.VIEW_WEIGHTS, others, clear=True):
            report(f"Without the {name} view", job, prepared)

    return run


def no_profiles(job, prepared):
    def estimates(self, side, sources, targets, cosines):
        return self.estimates(cosines)

    with patch.object(rounds.SharedProfiles, "features", estimates):
        report("Without unreduced contexts", job, prepared)


PARTS = {
    "all": lambda job, prepared: report("The recipe", job, prepared),
    "word2vec": with_word2vec,
    "neighbour": without_view("neighbour"),
    "profiles": no_profiles,
    "rounds": lambda job, prepared: report(
        "Two rounds of self-training", job, prepared, replace(ranked.BEST, rounds=(8_000, 24_000))
    ),
}

if __name__ == "__main__":
    with shared_job(DATA / "glossary-655.tsv") as job, one_blas_thread():
        prepared = prepare(job, ranked.BEST)
        for name in sys.argv[1:] or PARTS:
            PARTS[name](job, prepared)
