"""Prints a sample of the suggestions that the starter marks `same`, to be labelled.

python benchmarks/relations.py [SEED]

The queries are drawn from its well-formed nouns and phrases in at least ten passages.
"""

import random
import sys

import numpy as np

import twinlex
from twinlex.query.activation import well_formed

QUERIES, PAIRS = 150, 120

model, chance, pairs = twinlex.load(), random.Random(int(sys.argv[1]) if sys.argv[1:] else 0), []
for space in model.spaces:
    rows, analysis = np.arange(len(space.vocabulary)), space.analysis
    nouns = np.array(list(map(space.rules.is_noun, analysis.attributes["word_class"].tolist())))
    usable = rows[well_formed(space, rows) & nouns & (analysis.associations.passages >= 10)]
    for row in chance.sample(usable.tolist(), QUERIES // 2):
        query = space.vocabulary.labels[row]
        pairs += [(query, one.term) for one in model.suggest(query, source=space.language) if one.relation == "same"]
for pair in chance.sample(pairs, min(PAIRS, len(pairs))):
    print(*pair, sep="\t")
