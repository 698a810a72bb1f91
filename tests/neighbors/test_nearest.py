import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from twinlex.arrays import unit
from twinlex.neighbors import bytes_product, hubness, nearest, nearest_both

# The largest and the mean error of a rough cosine. Only sums of 16 bits need the wider bounds.
ROUGH, ROUGH_MEAN = (0.02, 0.002) if bytes_product.AVAILABLE and not bytes_product._WIDE_SUMS else (0.012, 0.001)


def rows(count, width, seed):
    return unit(np.random.default_rng(seed).standard_normal((count, width)))


def assert_best(found, scores, k, tolerance=1e-5):
    expected = -np.sort(-scores, axis=1)[:, :k]
    assert found.rows.shape == expected.shape
    np.testing.assert_allclose(found.scores, expected, atol=tolerance)
    np.testing.assert_allclose(np.take_along_axis(scores, found.rows, axis=1), found.scores, atol=tolerance)
    assert (np.diff(np.sort(found.rows, axis=1), axis=1) > 0).all()


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("rough", [False, True])
def test_both_directions_match_the_whole_product_at_any_shape(seed, rough):
    random = np.random.default_rng(seed)
    height, width, dim, k = (int(np.exp(random.uniform(0, np.log(most)))) for most in (1500, 1500, 320, 70))
    a, b = rows(height, dim, seed), rows(width, dim, seed + 100)
    forward, backward = nearest_both(a, b, k, rough=rough, threads=1 + seed % 3)
    assert_best(forward, a @ b.T, k, ROUGH if rough else 1e-5)
    assert_best(backward, b @ a.T, k, ROUGH if rough else 1e-5)


@pytest.mark.parametrize("queries", [3, 3000])
@pytest.mark.parametrize("k", [1, 10, 200])
def test_a_penalty_is_subtracted_from_each_candidate(queries, k):
    a, b = rows(queries, 12, 0), rows(7001, 12, 1)
    penalty = np.random.default_rng(2).random(len(b), np.float32)
    found = nearest(a, b, k, penalty=penalty)
    assert_best(type(found)(found.rows[-200:], found.scores[-200:]), a[-200:] @ b.T - penalty, k)


def test_rough_cosines_are_close_at_the_usual_width():
    a, b = rows(1200, 300, 0), rows(1300, 300, 1)
    found = nearest_both(a, b, 10, rough=True)[0]
    assert np.abs(np.take_along_axis(a @ b.T, found.rows, axis=1) - found.scores).mean() < ROUGH_MEAN


def test_equal_and_zero_rows_are_each_listed_once_whatever_the_threads():
    a = np.repeat(np.vstack([rows(3, 8, 0), np.zeros((1, 8), np.float32)]), 150, axis=0)
    one, three = (nearest_both(a, a, 20, rough=True, threads=threads)[1] for threads in (1, 3))
    assert_best(one, a @ a.T, 20, ROUGH)
    np.testing.assert_array_equal(one.rows, three.rows)


def test_nothing_to_search_gives_empty_answers():
    a = rows(5, 4, 0)
    assert nearest(a, a[:0], 3).rows.shape == (5, 0)
    assert [found.rows.shape for found in nearest_both(a[:0], a, 3)] == [(0, 3), (5, 0)]


def test_hubness_is_the_mean_of_the_best_scores():
    a, b = rows(40, 6, 0), rows(90, 6, 1)
    np.testing.assert_allclose(hubness(a, b, 10), np.sort(a @ b.T, axis=1)[:, -10:].mean(axis=1), atol=1e-6)


def test_memory_follows_the_rows_and_not_their_product():
    a, b = rows(25_000, 8, 0), rows(200_000, 8, 1)
    nearest(a[:200], b, 10, rough=True)
    tracemalloc.start()
    found = nearest(a, b, 10, rough=True, threads=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6  # The whole table would take 20 GB.
    assert_best(type(found)(found.rows[-5:], found.scores[-5:]), a[-5:] @ b.T, 10, ROUGH)


def test_the_kernels_are_right_without_any_vector_extension(tmp_path):
    script = """
import numpy as np
from twinlex.neighbors import nearest_both
a, b = np.random.default_rng(0).standard_normal((2, 301, 9), np.float32)
forward, backward = nearest_both(a, b, 7, rough=True)
assert (forward.rows == np.argsort(-a @ b.T)[:, :7]).all() and (backward.rows == np.argsort(-b @ a.T)[:, :7]).all()
"""
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
