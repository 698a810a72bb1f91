"""Fit the weights of `twinlex terms` on the model-labelled candidates in term-labels.tsv.

python benchmarks/fit_terms.py [--write]

It prints the average precision on each collection's labels, by weights that were fitted on other collections.
"""

import csv
import re
import sys
import warnings
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np
from sklearn.metrics import average_precision_score
from sklearn.neural_network import MLPClassifier
from term_collections import COLLECTIONS, collection

from twinlex.lang import language
from twinlex.terminology.candidates import find_candidates
from twinlex.terminology.features import FeatureExtractor
from twinlex.terminology.scoring import WEIGHTS_FILE, Network, kind
from twinlex.terminology.tokens import Tokens
from twinlex.terminology.words import Words

UNITS, STARTS, PENALTY, STEPS = 6, 3, 20.0, 150
FOLDS = 4
LEAST_SPREAD = 0.1
"""A feature that hardly varies in the labelled sample must not get a large weight for it."""


def labels():
    found = defaultdict(dict)
    with Path(__file__).with_name("term-labels.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            found[row["collection"]][row["candidate"].lower()] = int(row["is_term"])
    return found


def labelled_rows(name, known):
    """For words and for phrases, the features and the label of each labelled candidate, in any of its forms."""
    code, texts = collection(name)
    words = Words.of(Tokens.of(texts, language(code)))
    base = dict(zip(words.forms, words.base_of.tolist(), strict=True))
    by_bases = {tuple(map(base.get, text.split(" "))): label for text, label in known.items()}
    extractor, rows = FeatureExtractor(words), defaultdict(list)
    for candidates in find_candidates(words):
        features = dict(extractor.features(candidates))
        for row, run in enumerate(words.base_ids[candidates.firsts[:, None] + np.arange(candidates.length)].tolist()):
            if (label := by_bases.get(tuple(run))) is not None:
                rows[kind(candidates)].append(({key: float(column[row]) for key, column in features.items()}, label))
    return rows


def fit(rows):
    """Several small networks from different starts, side by side as one, with the scaling folded into the weights."""
    matrix = np.array([list(features.values()) for features, _ in rows])
    centre, spread = matrix.mean(axis=0), np.maximum(matrix.std(axis=0), LEAST_SPREAD)
    with warnings.catch_warnings(action="ignore"):  # Stopping early is meant.
        networks = [
            MLPClassifier([UNITS], "tanh", solver="lbfgs", alpha=PENALTY, max_iter=STEPS, random_state=seed).fit(
                (matrix - centre) / spread, [label for _, label in rows]
            )
            for seed in range(STARTS)
        ]
    inputs = np.hstack([one.coefs_[0] for one in networks]) / spread[:, None]
    return Network(
        dict(zip(rows[0][0], inputs.round(3).tolist(), strict=True)),
        (np.concatenate([one.intercepts_[0] for one in networks]) - centre @ inputs.round(3)).round(3).tolist(),
        (np.concatenate([one.coefs_[1][:, 0] for one in networks]) / STARTS).round(3).tolist(),
        round(float(np.mean([one.intercepts_[1] for one in networks])), 3),
    )


def fitted(collections):
    return {one: fit([row for rows in collections for row in rows[one]]) for one in ("word", "phrase")}


def precision(rows, weights):
    odds = [
        weights[one].log_odds({name: [features[name] for features, _ in found] for name in found[0][0]})
        for one, found in rows.items()
    ]
    return average_precision_score([label for found in rows.values() for _, label in found], np.concatenate(odds))


def main():
    known, weights = labels(), {}
    for code in "de", "en":
        rows = {name: labelled_rows(name, known[name]) for name, (own, *_) in COLLECTIONS.items() if own == code}
        figures = {}
        for fold in range(FOLDS):
            held_out = list(rows)[fold::FOLDS]
            own = fitted([found for name, found in rows.items() if name not in held_out])
            figures |= {name: precision(rows[name], own) for name in held_out}
        marks = [label for name in rows for label in known[name].values()]
        print(f"{code}: {np.mean(list(figures.values())):.3f} on {len(marks):,} candidates, {np.mean(marks):.0%} terms")
        print("  " + ", ".join(f"{name} {figures[name]:.2f}" for name in rows))
        weights[code] = fitted(rows.values())
    if "--write" in sys.argv:
        WEIGHTS_FILE.write_bytes(re.sub(rb'(?<=[,{])"', b'\n"', msgspec.json.encode(weights)) + b"\n")


if __name__ == "__main__":
    main()
