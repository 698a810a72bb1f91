"""The counting kernels against plain Python."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from twinlex.corpus.ingest import encode_texts
from twinlex.induction.contexts import Contexts, Window
from twinlex.induction.occurrences import Occurrences
from twinlex.induction.products import paired_dots, times
from twinlex.induction.profiles import Profiles, SharedProfiles, SparseRows
from twinlex.mapping import Pairs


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


@pytest.mark.parametrize("seed", range(6))
def test_products_equal_those_of_the_libraries(seed):
    random = np.random.default_rng(seed)
    height, width, dim = random.integers(1, 70, 3)
    rows = csr_array(random.random((height, width), np.float32) * (random.random((height, width)) < random.random()))
    dense, other = (random.standard_normal((size, dim), np.float32) for size in (width, height))
    assert times(rows, dense) == pytest.approx(rows @ dense, abs=1e-4)
    left, right = random.integers(width, size=9), random.integers(height, size=9)
    assert paired_dots(dense, left, other, right) == pytest.approx((dense @ other.T)[left, right], abs=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_profiles_are_compared_in_a_column_for_each_pair_of_atoms(seed):
    random = np.random.default_rng(seed)
    rows = [random.random((6, 2 * width)) * (random.random((6, 2 * width)) < 0.7) for width in (5, 4)]
    sides = [Profiles({"a": SparseRows.of(csr_array(one))}, np.arange(6), one.shape[1] // 2) for one in rows]
    pairs = Pairs(np.array([0, 0, 1, 4]), np.array([1, 2, 2, 3]), random.uniform(0.2, 1, 4).astype(np.float32))
    shared = [
        np.hstack([half[:, atoms] * np.sqrt(pairs.weights) for half in np.hsplit(one, 2)])
        for one, atoms in zip(rows, (pairs.source, pairs.target), strict=True)
    ]
    first, second = (one / (np.linalg.norm(one, axis=1, keepdims=True) + 0.05) for one in shared)
    sources, targets = np.divmod(np.arange(36), 6)
    for side, cosines in enumerate((first @ second.T, second @ first.T)):
        found = SharedProfiles.of(sides, pairs, 6).features(side, sources, targets, np.zeros(36, np.float32))
        assert found["a profile"] == pytest.approx(np.sqrt(cosines).ravel(), abs=2e-3)
