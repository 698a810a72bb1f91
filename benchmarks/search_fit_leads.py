"""Fits the ranker of an index's leads on the librarians' topics, and prints its cross-validated score on each index.

python benchmarks/search_fit_leads.py INDEX... [--write]

Neither the indexes nor their models may have seen the library's test texts.
"""

import json
import sys
from collections import Counter
from functools import cache

import numpy as np
from common import SHARED
from fitting import FOLDS, logistic

import twinlex
from twinlex.search.leads import WEIGHTS
from twinlex.search.suggestion import Question

sys.path.append(str(SHARED / "tools"))
from score_topics import LEAST_PRECISION, LIBRARY, OTHER, Records, read_topics, score_suggestions

FEATURES = """constant; own language; share; precision; apart; works; mined; frequency; frequency squared; size;
frequency by size; centre; phrase; unlisted; unlisted works; name; hubness; translated share; model's constant;
model's relative indirect; model's commonness squared; model's share of concept"""
FEATURES = [name.strip() for name in FEATURES.split(";")]

topics, records = read_topics(LIBRARY / "topics-dev.jsonl"), Records()
records.holding = cache(records.holding)


@cache
def question(index, query, source):
    return Question(index._retriever(), [query], source)


def examples(index, topic):
    """The features of each candidate, and whether it finds a relevant text that the typed term misses."""
    for source in OTHER:
        asked = question(index, topic[source], source)
        for language, found in asked.candidates.items():
            if found.terms:
                typed = records.holding(topic[source], language) if language == source else set()
                relevant, features = set(topic["relevant"][language]), asked.features(language)
                hits = [records.holding(term.text, language) - typed for term in found.terms]
                leads = np.array([len(ids & relevant) >= max(LEAST_PRECISION * len(ids), 1) for ids in hits])
                fair = found.well_formed & [asked.is_new(term, language) for term in found.terms]
                yield np.array([features.get(name, 0 * leads) for name in FEATURES]).T[fair], leads[fair]


def cross_validated(indexes):
    """The weights fitted on all topics, and each index's figures on the topics that their fold left out."""
    lists = [[one for index in indexes for one in examples(index, topic)] for topic in topics]
    figures = [Counter() for _ in indexes]
    for fold in range(FOLDS):
        weights = logistic([one for at, some in enumerate(lists) if at % FOLDS != fold for one in some], FEATURES)
        for index, sums in zip(indexes, figures, strict=True):

            def ask(query, source, index=index, weights=weights):
                results = question(index, query, source).answer(weights)
                return {language: [one.term for one in results if one.language == language] for language in OTHER}

            held = topics[fold::FOLDS]
            for name, value in score_suggestions(ask, held, records).items():
                sums[name] += value * len(held) / len(topics)
    return logistic([one for some in lists for one in some], FEATURES), figures


if __name__ == "__main__":
    paths = [argument for argument in sys.argv[1:] if argument != "--write"]
    weights, figures = cross_validated([twinlex.Index.open(path) for path in paths])
    print(weights)
    for path, found in zip(paths, figures, strict=True):
        print(path, *(f"{name} {value:.3f}" for name, value in sorted(found.items())), sep="\n  ")
    if "--write" in sys.argv:
        WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")
