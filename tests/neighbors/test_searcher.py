import subprocess
import sys

import numpy as np
import pytest

from twinlex.arrays import unit
from twinlex.neighbors import Searcher, nearest
from twinlex.storage import write_folder


def recall(searcher, queries, **options):
    found, exact = searcher.nearest(queries, 10, **options), nearest(queries, searcher.matrix, 10, **options)
    return (found.rows[:, :, None] == exact.rows[:, None, :]).any(axis=1).mean()


@pytest.fixture(scope="module")
def searcher():
    """Scattered rows, then a crowd that the codes can hardly tell apart, then equal rows and zero rows."""
    rows = np.random.default_rng(0).standard_normal((16_000, 45))
    rows[10_000:13_000] = rows[0] + 0.02 * rows[10_000:13_000]
    rows[13_000:15_000] = rows[1]
    rows[15_000:] = 0
    return Searcher.build(unit(rows), exact_rows=0)


@pytest.mark.parametrize("first", [100, 10_000])
def test_codes_find_the_true_neighbours(searcher, first):
    assert recall(searcher, searcher.matrix[first : first + 50]) >= 0.98


def test_scores_are_exact_even_among_equal_rows(searcher):
    queries = searcher.matrix[[5, 13_000, 15_000]]
    rows, scores = searcher.nearest(queries, 10)
    np.testing.assert_allclose(scores, np.einsum("qd,qkd->qk", queries, searcher.matrix[rows]), atol=1e-6)
    np.testing.assert_allclose(scores[1:], [[1] * 10, [0] * 10], atol=1e-6)


def test_a_penalty_reaches_past_the_shortlist(searcher):
    penalty = np.random.default_rng(1).random(len(searcher.matrix), np.float32)
    penalty[77] = -5
    assert recall(searcher, searcher.matrix[100:130], penalty=penalty) >= 0.98


def test_few_rows_get_no_codes_and_k_is_clamped():
    small = Searcher.build(np.eye(3, dtype=np.float32))
    assert small.codes is None
    assert small.nearest(np.array([[0.1, 0.9, 0.5]], np.float32), 10).rows.tolist() == [[1, 2, 0]]


def test_a_stored_searcher_answers_alike_without_numba(searcher, tmp_path):
    with write_folder(tmp_path / "stored", "model") as folder:
        folder.array("matrix", searcher.matrix)
        searcher.write(folder)
    script = """
import sys
from twinlex.neighbors import Searcher
from twinlex.storage import open_folder
folder = open_folder(sys.argv[1], "model")
searcher = Searcher.read(folder, folder.array("matrix"))
print(searcher.nearest(searcher.matrix[100:200], 5).rows.tolist())
assert "faiss" in sys.modules and "numba" not in sys.modules
"""
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "stored"], text=True)
    assert printed.strip() == str(searcher.nearest(searcher.matrix[100:200], 5).rows.tolist())


def test_its_own_penalty_needs_no_search_of_every_row(searcher, monkeypatch):
    rows = searcher.matrix[:10_000]
    own = Searcher.build(rows, np.random.default_rng(1).exponential(0.2, len(rows)).astype(np.float32), exact_rows=0)
    monkeypatch.delattr("twinlex.neighbors.searcher.plain_search")
    assert recall(own, rows[:50], penalty=own.penalty) >= 0.98
    assert recall(own, rows[:50]) >= 0.98
