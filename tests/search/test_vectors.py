import numpy as np
import pytest

from twinlex.arrays import unit
from twinlex.search import segments
from twinlex.search.period import Period
from twinlex.search.segments import Rows, Segments
from twinlex.storage import open_folder, write_folder


def changed(current, path, added=None, removed=()):
    with write_folder(path, "index") as folder:
        current.write(folder, added, removed)
    return Segments.read(open_folder(path, "index"))


def clustered(random, size):
    centres = np.random.default_rng(0).normal(size=(40, 16))
    return unit(centres[random.integers(40, size=size)] + random.normal(size=(size, 16)) / 2)


def test_any_series_of_changes_searches_as_a_plain_product_does(tmp_path):
    random, current, alive = np.random.default_rng(0), Segments(), {}
    for step in range(12):
        numbers = np.arange(random.integers(1, 40)) + 100 * step
        added = {int(number): clustered(random, random.integers(1, 30)) for number in numbers}
        owners = np.repeat(numbers, [len(rows) for rows in added.values()])
        removed = [number for number in alive if random.random() < 0.15]
        current = changed(current, tmp_path, Rows(np.vstack([*added.values()]), owners, owners % 10), removed)
        alive = {number: rows for number, rows in (alive | added).items() if number not in removed}
        query = clustered(random, 1)[0]
        for period in (None, Period(3, 4)):
            exact = {n: (rows @ query).max() for n, rows in alive.items() if not period or 3 <= n % 10 <= 4}
            found = current.nearest(query, 8, period)
            assert [one.score for one in found] == pytest.approx(sorted(exact.values())[::-1][:8], abs=1e-3)
            assert [one.score for one in found] == pytest.approx([exact[one.number] for one in found], abs=1e-3)
    assert len(current.segments) <= 4


def test_a_large_segment_is_approximate_with_measured_recall_and_is_not_rewritten(tmp_path, monkeypatch):
    monkeypatch.setattr(segments, "EXACT_UP_TO", 1000)
    random, numbers = np.random.default_rng(1), np.arange(5000)
    vectors = clustered(random, 5000)
    current = changed(Segments(), tmp_path, Rows(vectors, numbers, numbers % 500))
    (large,) = current.segments
    inode = large.folder.file("vectors.faiss").stat().st_ino
    assert large.folder.meta["recall"] >= 0.98
    assert large.folder.meta["cells_visited"] < large.index.nlist / 4

    queries = clustered(random, 50)
    exact = np.argsort(-queries @ vectors.T)[:, :10]
    found = [[one.number for one in current.nearest(query, 10)] for query in queries]
    assert np.mean([np.isin(best, truth) for best, truth in zip(found, exact, strict=True)]) > 0.95
    assert {one.number for one in current.nearest(queries[0], 10, Period(7, 7))} == set(range(7, 5000, 500))

    current = changed(current, tmp_path, Rows(queries[:1], np.array([9000]), np.array([0])), [found[0][0]])
    assert [one.number for one in current.nearest(queries[0], 2)] == [9000, found[0][1]]
    assert current.segments[0].folder.file("vectors.faiss").stat().st_ino == inode

    more = np.arange(10_000, 13_000)
    (merged,) = changed(current, tmp_path, Rows(clustered(random, 3000), more, more)).segments
    assert max(merged.nearest(vectors[42], 1, None).items(), key=lambda one: one[1])[0] == 42
