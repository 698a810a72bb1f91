"""word2vec's view of the terms."""

from collections import Counter

import numpy as np

from twinlex.arrays import Floats
from twinlex.induction.contexts import memberships
from twinlex.induction.inventory import Inventory
from twinlex.mapping import normalise
from twinlex.training.options import Word2Vec
from twinlex.training.pieces import Pieces
from twinlex.vectors import Vectors

SETTINGS = {
    "cbow": Word2Vec(algorithm="cbow", window=8, negative=10, sample=1e-4, rate=0.05, epochs=15),
    "skipgram": Word2Vec(algorithm="skipgram", window=5, negative=5, sample=1e-4, rate=0.05, epochs=15),
}


def pieces(inventory: Inventory, min_count: int) -> Pieces:
    """Each word shares input rows with the other words that hold one of its atoms."""
    atoms = inventory.atoms[: np.count_nonzero(inventory.words.text.vocabulary.counts >= min_count)]
    uses = Counter(atom for listed in atoms for atom in listed)
    ids = {atom: len(atoms) + place for place, atom in enumerate(atom for atom, count in uses.items() if count > 1)}
    return Pieces.of([[ids[atom] for atom in listed if atom in ids] for listed in atoms])


def term_vectors(inventory: Inventory, words: Vectors) -> Floats:
    """A word's input and output vectors together, and for a phrase those of its words."""
    assert words.context is not None
    vectors = normalise(words.matrix)[0] + normalise(words.context)[0]
    rows = words.vocabulary.rows
    lists = [
        [rows[word] for word in key.split(" ") if word in rows and word != "of"] for key in inventory.vocabulary.terms
    ]
    return np.asarray(memberships(lists, len(vectors)) @ vectors)
