"""The pieces against plain readings of the papers."""

import numpy as np
import pytest
from mapping.spaces import twins
from scipy.linalg import orthogonal_procrustes, sqrtm
from sklearn.linear_model import Ridge

from twinlex.arrays import unit
from twinlex.mapping import Pairs, Stage, Transform, induce, normalise, procrustes, ridge, self_learn, whitened_fit
from twinlex.mapping.muse import build_dictionary
from twinlex.mapping.seeds import hold_out

SOME = Pairs(np.arange(150) % 120, np.arange(150) % 120)


@pytest.fixture(scope="module")
def spaces():
    return [normalise(vectors.matrix)[0] for vectors in twins(width=60, noise=1.2)]


def csls(source, target):
    cosines = source @ target.T
    source_hubs, target_hubs = (np.sort(table, axis=1)[:, -10:].mean(axis=1) for table in (cosines, cosines.T))
    return 2 * cosines - source_hubs[:, None] - target_hubs


def test_normalising_is_unit_centre_unit_and_leaves_zero_rows_out():
    matrix = twins(size=5000)[0].matrix
    matrix[7] = 0
    rows, mean = normalise(matrix)
    others = unit(np.delete(matrix, 7, axis=0))
    np.testing.assert_allclose(np.delete(rows, 7, axis=0), unit(others - others.mean(axis=0)), atol=1e-5)
    assert not rows[7].any()
    np.testing.assert_allclose(Transform(np.eye(16, dtype=np.float32), mean).apply(matrix), rows, atol=1e-6)


def test_procrustes_and_ridge_match_scipy_and_scikit_learn(spaces):
    x, y = spaces[0][SOME.source], spaces[1][SOME.target]
    np.testing.assert_allclose(procrustes(*spaces, SOME), orthogonal_procrustes(x, y)[0], atol=1e-3)
    np.testing.assert_allclose(ridge(*spaces, SOME), Ridge(fit_intercept=False).fit(x, y).coef_.T, atol=1e-4)


def test_the_whitened_fit_follows_the_four_steps(spaces):
    source, target = (rows.astype(float) for rows in spaces)
    colours = [sqrtm(rows[SOME.source].T @ rows[SOME.source]) for rows in (source, target)]
    x, y = source @ np.linalg.inv(colours[0]), target @ np.linalg.inv(colours[1])
    u, s, vt = np.linalg.svd(x[SOME.source].T @ y[SOME.target])
    x, y = (x @ u * s**0.5) @ u.T @ colours[0] @ u, (y @ vt.T * s**0.5) @ vt @ colours[1] @ vt.T
    first, second = whitened_fit(*spaces, SOME)
    np.testing.assert_allclose((source @ first) @ (target @ second).T, x @ y.T, atol=1e-3)


def test_a_weight_of_two_counts_as_a_repeated_pair(spaces):
    weighted = Pairs(np.arange(30), np.arange(30), np.full(30, 2, np.float32)) + SOME[30:120]
    for fitted, expected in zip(whitened_fit(*spaces, weighted), whitened_fit(*spaces, SOME), strict=True):
        np.testing.assert_allclose(fitted @ fitted.T, expected @ expected.T, atol=1e-3)


def test_induction_joins_both_directions_best_by_csls(spaces):
    source, target = spaces[0] @ procrustes(*spaces, SOME), spaces[1][:300]
    found, scores = induce(source, target), csls(source, target)
    assert len(found) == 700
    assert np.mean(found.target[:400] == scores.argmax(axis=1)) > 0.96
    assert np.mean(found.source[400:] == scores.argmax(axis=0)) > 0.96


@pytest.mark.parametrize("mutual", [False, True])
def test_muse_drops_a_pair_whose_best_target_is_rare(spaces, mutual):
    source, target = spaces[0] @ procrustes(*spaces, SOME[:20]), spaces[1]
    scores = csls(source, target)
    best = enumerate(scores.argmax(axis=1)[:200])
    expected = {(i, j) for i, j in best if j < 200 and (not mutual or scores[:, j].argmax() == i)}
    found = build_dictionary(source, target, 200, mutual=mutual)
    assert len(expected) < 170
    assert len(expected ^ set(zip(found.source, found.target, strict=True))) <= 4


def test_self_learning_keeps_its_start_only_when_asked(spaces):
    start = SOME + Pairs.of([(399, 398)])
    assert 399 not in self_learn(*spaces, start, [Stage(200, 2)]).source
    assert 399 in self_learn(*spaces, start, [Stage(200, 2)], keep_start=True).source


def test_a_stage_ends_when_it_stalls(spaces):
    assert len(self_learn(*spaces, SOME, [Stage(100, 10**5, patience=3)])) == 200


@pytest.mark.parametrize("seed", range(10))
def test_held_out_pairs_share_no_term_with_the_rest(seed):
    rows = np.random.default_rng(seed).integers(0, 400, (2, 300))
    fitted, held = hold_out(Pairs(*rows), seed)
    assert len(fitted) + len(held) == 300
    assert 5 < len(held) <= 30
    assert not set(held.source) & set(fitted.source)
    assert not set(held.target) & set(fitted.target)
