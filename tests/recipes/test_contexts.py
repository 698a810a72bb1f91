"""The counting kernels against plain Python."""

import numpy as np
import pytest

from twinlex.corpus.ingest import encode_texts
from twinlex.induction.contexts import Contexts, Window
from twinlex.induction.occurrences import Occurrences


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("window", [Window(3, 0.5, grammar=False), Window(2, 1.0, grammar=True)])
def test_context_rows(seed, window):
    words = np.random.default_rng(seed).choice(["pump", "valve", "the", "steel", "pipe"], 200).tolist()
    text = encode_texts([" ".join(words)], "en")
    keys = ["pump", "steel pipe"]
    places = [[at for at in range(200) if words[at : at + len(key.split())] == key.split()] for key in keys]
    assert list(Occurrences.count(text, keys).values()) == [len(found) for found in places]

    contexts = Contexts.of(text, [[term] for term in text.vocabulary.terms])
    rows = contexts.around(Occurrences.of(text, keys, np.array([len(found) for found in places])), window).toarray()
    shares = np.array([words.count(atom) ** 0.75 * (window.grammar or atom != "the") for atom in contexts.atoms])
    shares = np.tile(shares, 1 + window.grammar)
    for key, found, row in zip(keys, places, rows, strict=True):
        counts = np.zeros(len(shares))
        for at in found:
            for distance in range(1, window.reach + 1):
                for side, place in enumerate((at - distance, at + key.count(" ") + distance)):
                    if 0 <= place < 200:
                        counts[contexts.atoms.index(words[place]) + 5 * side * window.grammar] += (
                            distance**-window.decay
                        )
        counts *= shares > 0
        expected = np.log1p(counts / counts.sum() / np.maximum(shares / shares.sum(), 1e-30))
        assert row == pytest.approx(expected / np.linalg.norm(expected), abs=1e-5)
