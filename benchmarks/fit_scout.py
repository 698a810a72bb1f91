"""Fits the scout's ranker on tuning-briefs.jsonl, and prints its cross-validated share of ideas found.

python benchmarks/fit_scout.py MODEL [--write]
python benchmarks/fit_scout.py --index INDEX [--write]

The fifty briefs and their ideas are model-written. The twelve that score_briefs.py asks are never fitted on.
"""

import argparse
import json
import re
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean

import numpy as np
from fitting import FOLDS, minimised, write_weights

import twinlex
from twinlex.scouting import leads, mined
from twinlex.scouting.brief import read_brief

LEADS = 15
RIDGE = 10
FEATURES = """constant; log joint; relative joint; joint cosine; log indirect; relative indirect; translated indirect;
relative centre; commonness; very common; hubness; noise; whole; instrumental; phrase; no noun; repeated;
 concept as head; concept as modifier; like a named means; like its modifier;
like its head; like an instrument; length"""
WITH_INDEX = """constant; model; share; works; mined; frequency; frequency squared; centre; joint cosine; phrase;
unlisted; hubness; translated share; model's constant; model's whole; model's repeated; model's concept as head;
model's member; like a named means; like its modifier; like its head; like an instrument; length"""
FEATURES, WITH_INDEX = ([name.strip() for name in names.split(";")] for names in (FEATURES, WITH_INDEX))
CASES = list(map(json.loads, (Path(__file__).parent / "tuning-briefs.jsonl").read_text("utf-8").splitlines()))


def of_model(model, brief):
    """For each language, the candidates' labels, vectors and features."""
    for language, found in leads.candidates(model, brief).items():
        space = model.space(language)
        yield language, [space.vocabulary.labels[row] for row in found.rows], space.matrix[found.rows], found.features


def of_index(index, brief):
    for language, found in mined.mined(index, brief).items():
        yield language, [term.text for term in found.terms], found.vectors, found.features


def examples(model, lists_of):
    for case in CASES:
        brief, ideas = read_brief(model, case["brief"], case["language"]), list(map(re.compile, case["ideas"]))
        lists = []
        for language, labels, vectors, features in lists_of(brief) if brief.concepts else ():
            hits = [[bool(idea.search(label.lower())) for idea in ideas] for label in labels]
            lists.append((language, labels, vectors, features, np.array(hits, bool).reshape(len(labels), len(ideas))))
        yield brief, lists


def fitted(some, names):
    """By a softmax over each list. An idea that many terms match counts for less in each."""
    lists = [one for _, both in some for one in both if one[4].any()]
    table = np.vstack([np.array([features[name] for name in names]).T for *_, features, _ in lists])
    targets = [(hits / np.maximum(hits.sum(axis=0), 1) ** 0.5).max(axis=1) for *_, hits in lists]
    cuts = np.cumsum(list(map(len, targets)))[:-1]

    def loss(scores):
        logs = [one - np.logaddexp.reduce(one) for one in np.split(scores, cuts)]
        both = list(zip(logs, targets, strict=True))
        slopes = [np.exp(log) * target.sum() - target for log, target in both]
        return -sum(log @ target for log, target in both), np.concatenate(slopes)

    return minimised(loss, table, names, RIDGE)


def ideas_found(brief, lists, weights, k=LEADS):
    found = []
    for language, labels, vectors, features, hits in lists:
        log_odds = sum(weight * features[name] for name, weight in weights.items())
        found += [hits[place] for place, _ in islice(leads.chosen(brief, language, labels, vectors, log_odds), k)]
    return float(np.any(found, axis=0).mean()) if found else 0.0


def cross_validated(some, names):
    shares = []
    for fold in range(FOLDS):
        weights = fitted([one for place, one in enumerate(some) if place % FOLDS != fold], names)
        shares += [ideas_found(*one, weights) for one in some[fold::FOLDS]]
    return mean(shares)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("model", nargs="?")
    parser.add_argument("--index", help="Its model must have the weights that a run without an index gave.")
    parser.add_argument("--write", action="store_true", help="Give the weights to new models.")
    options = parser.parse_args()
    if options.index:
        index = twinlex.Index.open(options.index)
        model, ranker, names, lists_of = index.model, mined.RANKER, WITH_INDEX, partial(of_index, index)
    else:
        model = twinlex.load(options.model)
        ranker, names, lists_of = leads.RANKER, FEATURES, partial(of_model, model)
    some = list(examples(model, lists_of))
    weights = fitted(some, names)
    print(weights, f"ideas found {cross_validated(some, names):.3f}", sep="\n")
    if options.write:
        write_weights(ranker, weights)
