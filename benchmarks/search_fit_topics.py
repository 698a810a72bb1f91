"""Fits the order of a subject's documents on the librarians' topics, and prints its cross-validated score.

python benchmarks/search_fit_topics.py INDEX [--write]

The index holds the library's test texts, which its model must not have seen.
"""

import json
import sys
from collections import Counter
from functools import cache
from unittest.mock import patch

import numpy as np
from common import SHARED
from fitting import FOLDS
from scipy.optimize import minimize
from scipy.special import expit

import twinlex
from twinlex.search import reranking

sys.path.append(str(SHARED / "tools"))
from score_topics import LIBRARY, OTHER, read_topics, score_search

RIDGE, CONSTANT_RIDGE = 10, 0.05
LEVELLING = 0.7
"""A topic's n relevant texts each count 1/n to this power."""

index, topics = twinlex.Index.open(sys.argv[1]), read_topics(LIBRARY / "topics-dev.jsonl")
retriever = index._retriever()


@cache
def sides(query, source):
    return retriever.ranking(retriever.parser.parse(query, source, None), None).sides


def examples(topic):
    """Both parts learn from the wide pools, which hold more of the relevant texts."""
    for side in (side for source in OTHER for side in sides(topic[source], source).values() if side.pool):
        relevant = set(topic["relevant"][side.subindex.language])
        hits = np.array([one.document.id in relevant for one in side.wide_pool.documents])
        if hits.any():
            yield {"head": list(side.head_features), "tail": list(side.tail_features)}, side.tail_features, hits


def fitted(lists, part):
    """By the share that the relevant texts have of their list's chances."""
    names = lists[0][0][part]
    table = np.vstack([np.array([features[name] for name in names]).T for _, features, _ in lists]).astype(np.float64)
    constant = np.array(names) == "constant"
    mean, scale = table.mean(axis=0) * ~constant, table.std(axis=0) + constant
    standard, ridge = (table - mean) / scale, np.where(constant, CONSTANT_RIDGE, RIDGE)[:, None]
    targets = np.concatenate([hits / hits.sum() ** LEVELLING for *_, hits in lists])
    owners = np.repeat(np.arange(len(lists)), [len(hits) for *_, hits in lists])

    def objective(flat):
        factors = expit(standard @ (weights := flat.reshape(-1, 2)))
        chances = factors[:, 0] * factors[:, 1]
        shares = chances / np.bincount(owners, chances)[owners]
        slopes = (1 - factors) * (shares * np.bincount(owners, targets)[owners] - targets)[:, None]
        return (ridge * weights**2).sum() / 2 - targets @ np.log(shares), (
            standard.T @ slopes + ridge * weights
        ).ravel()

    start = np.random.default_rng(0).normal(0, 0.1, 2 * len(names))
    weights = minimize(objective, start, jac=True, method="L-BFGS-B").x.reshape(-1, 2) / scale[:, None]
    weights[constant] -= mean @ weights
    return [dict(zip(names, factor, strict=True)) for factor in weights.T.round(3).tolist()]


def both(lists):
    return {part: fitted([one for some in lists for one in some], part) for part in ("head", "tail")}


def search(query, source):
    return {
        language: [side.subindex.document(one.number).id for one in [*side.head, *side.tail(100)][:100]]
        for language, side in sides(query, source).items()
    }


lists, figures = [list(examples(topic)) for topic in topics], Counter()
for fold in range(FOLDS):
    held = topics[fold::FOLDS]
    with patch.object(
        reranking, "weights", return_value=both([one for at, one in enumerate(lists) if at % FOLDS != fold])
    ):
        figures.update({name: value * len(held) / len(topics) for name, value in score_search(search, held).items()})
print(*(f"{name:28} {value:.3f}" for name, value in sorted(figures.items())), sep="\n")
if "--write" in sys.argv:
    reranking.WEIGHTS.write_text(json.dumps(both(lists), indent=1) + "\n", "utf-8")
