"""Fit the weights that rank the vocabulary (src/twinlex/ranker/weights/de-en.json), and print cross-validated scores.

    python benchmarks/fit_weights.py [--write]

The labels are `tuning-terms.tsv`: about a thousand model-labelled words of the shared corpus. None of them is a test
term, a test pair in reverse, or in the benchmark's glossary. The weights shape the self-training that they are fitted
on, so run it twice after changing a feature.
"""

import csv
import sys
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from common import DATA, shared_job, store_weights
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from twinlex.arrays import best_first
from twinlex.lexicon.affinities import Affinities
from twinlex.lexicon.attributes import TermBatch
from twinlex.lexicon.subset import take
from twinlex.lexicon.weights import Weights
from twinlex.neighbors.blas import one_blas_thread
from twinlex.query.resolver import AnalysingResolver
from twinlex.ranker.inference import unseen_features
from twinlex.ranker.scoring import REVERSE, Candidates
from twinlex.recipes import ranked
from twinlex.recipes.preparation import prepare

TUNING_TERMS = Path(__file__).with_name("tuning-terms.tsv")
PENALTY = 2.0


@dataclass
class Questions:
    """Terms of one language with their candidates, as `Candidates.of` takes them, and the right answers."""

    queries: TermBatch
    targets: TermBatch
    places: np.ndarray
    rows: np.ndarray
    features: dict
    accepted: list
    kinds: list

    def right(self):
        return np.array([row in self.accepted[place] for place, row in zip(self.places, self.rows, strict=True)])


def tuning_terms(model, side):
    """Each term's key, the rows of its translations, and its kind."""
    target = AnalysingResolver(model.spaces[1 - side], model.rules)
    with TUNING_TERMS.open(encoding="utf-8") as file:
        for entry in csv.DictReader(file, delimiter="\t"):
            listed = entry["translations"].split("|")
            accepted = {target.form(term) for term in listed} - {None}
            if entry["language"] == model.languages[side] and accepted:
                yield (
                    entry["term"],
                    accepted,
                    "same" if entry["term"] in listed else "compound" if " " in listed[0] else "word",
                )


def seen_questions(model, last, side):
    reader = AnalysingResolver(model.spaces[side], model.rules)
    found = [(row, *rest) for key, *rest in tuning_terms(model, side) if (row := reader.form(key)) is not None]
    rows, accepted, kinds = zip(*found, strict=True)
    rows = np.array(rows)
    return Questions(last.sides[side].take(rows), last.sides[1 - side], *last.features(side, rows), accepted, kinds)


def unseen_questions(model, pairs):
    """The German terms that the corpus lacks, and its rarer ones with all knowledge of them taken away."""
    terms = list(tuning_terms(model, 0))
    german, english = model.spaces
    rows = (AnalysingResolver(german, model.rules).form(key) for key, _, _ in terms)
    hidden = [row for row in rows if row is not None and german.vocabulary.counts[row] < 60]
    affinities = Affinities.of(
        german.terms.attributes, english.terms.attributes, pairs[~np.isin(pairs.source, hidden)]
    ).kept()
    german = replace(german, analysis=replace(german.analysis, affinities=affinities))
    kept = np.setdiff1d(np.arange(len(german.vocabulary)), hidden), np.arange(len(english.vocabulary))
    source, target = take((german, english), kept)
    reader = AnalysingResolver(source, model.rules)
    readings = [(reader.read(key), *rest) for key, *rest in terms]
    unseen, accepted, kinds = zip(*((one.unseen, *rest) for one, *rest in readings if one and one.unseen), strict=True)
    queries = TermBatch.joined(unseen)
    return Questions(queries, target.terms, *unseen_features(queries, source, target), accepted, kinds)


def softmax_weights(features, right, places, prior):
    """The weights under which the right candidates of each query together are likeliest."""
    answerable = np.isin(places, places[right])
    scale = features.std(axis=0) + 1e-3
    features, right = features[answerable] / scale, right[answerable]
    places = np.unique(places[answerable], return_inverse=True)[1]

    def loss(weights):
        scores = features @ weights
        odds = np.exp(scores - scores.max()) + 1e-200
        everything, wanted = np.bincount(places, odds), np.bincount(places, odds * right)
        slope = features.T @ (odds / everything[places] - odds * right / wanted[places])
        away = weights - prior * scale
        return np.log(everything / wanted).sum() + PENALTY * away @ away, slope + 2 * PENALTY * away

    return minimize(loss, prior * scale, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x / scale


def stacked(sets, prior=None):
    """The features' names, and what `softmax_weights` takes."""
    names = [*sets[0].features, REVERSE]
    features = np.vstack(
        [np.stack([*one.features.values(), one.targets.attributes["reverse_score"][one.rows]], 1) for one in sets]
    ).astype(float)
    offsets = np.cumsum([0, *(len(one.kinds) for one in sets)])
    places = np.concatenate([one.places + offset for one, offset in zip(sets, offsets, strict=False)])
    right = np.concatenate([one.right() for one in sets])
    return names, (features, right, places, np.array([(prior or {}).get(name, 0.0) for name in names]))


def cross_validated_ranks(sets, prior=None):
    """Where each query's first right candidate stands, from 0, by weights that were fitted without it."""
    _, (features, right, places, prior) = stacked(sets, prior)
    scores = np.zeros(len(right))
    for fold in range(3):
        held = places % 3 == fold
        scores[held] = features[held] @ softmax_weights(features[~held], right[~held], places[~held], prior)
    ordered = right[np.lexsort((-scores, places))]
    ranks = np.full(sum(len(one.kinds) for one in sets), np.inf)
    np.minimum.at(ranks, places[ordered], (np.arange(len(places)) - np.searchsorted(places, places))[ordered])
    return ranks


def fit(name, sets, prior=None):
    ranks, kinds = cross_validated_ranks(sets, prior), np.concatenate([one.kinds for one in sets])
    for kind in sorted(set(kinds)):
        figures = (
            f"{label} {np.mean(ranks[kinds == kind] < cut):.3f}"
            for label, cut in (("P@1", 1), ("P@10", 10), ("found", 1e9))
        )
        print(f"{name} {kind}, n={np.sum(kinds == kind)}:", *figures)
    names, data = stacked(sets, prior)
    weights = Weights(dict(zip(names, softmax_weights(*data).round(3).tolist(), strict=True)), {})
    return replace(weights, confidence=calibration(sets, weights))


def calibration(sets, weights):
    """Every tuning term has a translation, but many real terms, above all compounds, have none in the corpus.
    So each term also counts once with its right candidates taken away."""
    inputs, outcomes, shares = [], [], []
    for one in sets:
        compound = one.queries.attributes["split_confidence"].astype(float)
        roots = [set(one.targets.attributes["root"][list(accepted)]) for accepted in one.accepted]
        wrong = np.array(
            [
                root not in roots[place]
                for place, root in zip(one.places, one.targets.attributes["root"][one.rows], strict=True)
            ]
        )
        for kept, share in ((np.ones(len(wrong), bool), 1 + 0 * compound), (wrong, 0.1 + 0.4 * compound)):
            features = {name: values[kept] for name, values in one.features.items()}
            shortlist = Candidates.of(len(one.kinds), one.places[kept], one.rows[kept], features, weights)
            features = shortlist.calibrating(one.queries, one.targets, weights)
            best = best_first(features["score"], 4)
            inputs.append(np.stack([np.take_along_axis(values, best, 1).ravel() for values in features.values()], 1))
            for accepted, rows in zip(one.accepted, np.take_along_axis(shortlist.rows, best, 1), strict=True):
                outcomes += [row in accepted for row in rows]
            shares.append(np.repeat(share, 4))
    regression = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky")
    regression.fit(np.vstack(inputs).astype(float), outcomes, np.concatenate(shares))
    return dict(zip(features, regression.coef_[0].round(3).tolist(), strict=True))


def fit_all(model, last, pairs):
    seen = fit("seen", [seen_questions(model, last, side) for side in (0, 1)])
    return {
        "seen": asdict(seen),
        "inferred": asdict(fit("inferred", [unseen_questions(model, pairs)], prior=seen.score)),
    }


if __name__ == "__main__":
    with shared_job(DATA / "glossary-655.tsv") as job, one_blas_thread():
        prepared = prepare(job, ranked.BEST)
        induction = ranked.own_induction(job, ranked.BEST, prepared)
        last, tables = ranked.self_train(job, ranked.BEST, induction)
        model = ranked.assemble(job, prepared, induction, last, tables)
        fitted = fit_all(model, last, induction.next_pairs(tables))
    if "--write" in sys.argv:
        store_weights(fitted)
