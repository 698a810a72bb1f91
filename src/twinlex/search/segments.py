"""The vectors of one language's documents, searched with Faiss.

They lie in segments that never change. New vectors make a new segment, which swallows those that are not much larger,
so that there are few and a large one is rarely written again. Removed documents are masked until then.
"""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from twinlex.arrays import Flags, Floats, Ints
from twinlex.neighbors.library import load_faiss
from twinlex.search.language_index import Scored
from twinlex.search.links import link
from twinlex.search.period import Period
from twinlex.storage import Folder, FolderWriter

faiss = load_faiss()

EXACT_UP_TO = 50_000
"""Vectors in a segment. Larger ones are cut into cells, of which a search visits the nearest."""
WANTED_RECALL = 0.98
_RECALL_QUERIES = 100
_SAMPLES_PER_CELL = 40
_BLOCK = 20_000

log = logging.getLogger("twinlex")


@dataclass(frozen=True)
class Rows:
    """Vectors, each with its document's number and day. A document may have several."""

    vectors: Floats
    numbers: Ints
    days: Ints


@dataclass(frozen=True)
class Segment:
    index: Any
    numbers: Ints
    days: Ints
    alive: Flags
    folder: Folder

    @classmethod
    def read(cls, folder: Folder, removed: Ints) -> Self:
        # Mapped by NumPy, because Faiss on Windows cannot open a path with an umlaut.
        mapped = np.memmap(folder.file("vectors.faiss"), np.uint8, "r")
        index = faiss.read_index(faiss.ZeroCopyIOReader(faiss.swig_ptr(mapped), len(mapped)))
        index.referenced_objects = [mapped]
        numbers = folder.array("numbers")
        return cls(index, numbers, folder.array("days"), ~np.isin(numbers, removed), folder)

    def nearest(self, vector: Floats, k: int, period: Period | None) -> dict[int, float]:
        """The k best documents, each by its best vector."""
        allowed = (
            self.alive if period is None else self.alive & (self.days >= period.first) & (self.days <= period.last)
        )
        if not (size := int(np.count_nonzero(allowed))):
            return {}
        bits = np.packbits(allowed, bitorder="little")
        selector = None if size == len(allowed) else faiss.IDSelectorBitmap(bits)
        # A filter thins out the cells, so more of them are visited.
        cells, rows = self.folder.meta.get("cells_visited", 0) * len(allowed) // size, 4 * k
        while True:
            among = faiss.SearchParametersIVF(nprobe=cells) if cells else faiss.SearchParameters()
            among.sel = selector
            scores, found = self.index.search(vector[None], min(rows, size), params=among)
            best: dict[int, float] = {}
            for row, score in zip(found[0].tolist(), scores[0].tolist(), strict=True):
                if row >= 0:
                    best.setdefault(int(self.numbers[row]), score)
            if len(best) >= k or rows >= size:
                return best
            cells, rows = 2 * cells, 4 * rows


@dataclass(frozen=True)
class Segments:
    segments: Sequence[Segment] = ()
    """The oldest and largest first."""

    @classmethod
    def read(cls, folder: Folder) -> Self:
        removed = folder.array("removed")
        return cls([Segment.read(folder.part(name), removed) for name in folder.meta.get("parts", ())])

    def nearest(self, vector: Floats, k: int, period: Period | None = None) -> list[Scored]:
        found = (entry for segment in self.segments for entry in segment.nearest(vector, k, period).items())
        return [Scored(score, number) for number, score in sorted(found, key=lambda one: (-one[1], one[0]))[:k]]

    def write(self, folder: FolderWriter, added: Rows | None, removed: Sequence[int]) -> None:
        kept = [(segment, segment.alive & ~np.isin(segment.numbers, removed)) for segment in self.segments]
        kept = [(segment, alive) for segment, alive in kept if alive.any()]
        fresh = [added] if added and len(added.numbers) else []
        while kept and kept[-1][1].sum() <= 2 * sum(len(rows.numbers) for rows in fresh):
            segment, alive = kept.pop()
            vectors = segment.index.reconstruct_n(0, len(alive))
            fresh.insert(0, Rows(vectors[alive], segment.numbers[alive], segment.days[alive]))
        for place, (segment, _) in enumerate(kept):
            part = folder.part(f"segment-{place}")
            part.meta.update(segment.folder.meta)
            for file in segment.folder.path.iterdir():
                link(file, part.path / file.name)
        if fresh:
            _write_segment(folder.part(f"segment-{len(kept)}"), fresh)
        dead = [segment.numbers[~alive] for segment, alive in kept]
        folder.array("removed", np.unique(np.concatenate([np.zeros(0, np.int64), *dead])))


def _write_segment(folder: FolderWriter, batches: list[Rows]) -> None:
    vectors = batches[0].vectors if len(batches) == 1 else np.concatenate([rows.vectors for rows in batches])
    size, width = vectors.shape
    cells = int(2 * math.sqrt(size)) if size > EXACT_UP_TO else 0
    index = faiss.index_factory(width, f"IVF{cells},SQfp16" if cells else "SQfp16", faiss.METRIC_INNER_PRODUCT)
    if cells:
        index.by_residual = False
        index.cp.min_points_per_centroid = 1
        index.train(_sample(vectors, cells * _SAMPLES_PER_CELL, seed=0))
    for start in range(0, size, _BLOCK):
        index.add(vectors[start : start + _BLOCK])
    if cells:
        folder.meta.update(_calibrate(index, _sample(vectors, _RECALL_QUERIES, seed=1)))
        log.info(f"Approximate search of {size:,} vectors finds {folder.meta['recall']:.1%} of the ten nearest.")
    _save(index, folder.path / "vectors.faiss")
    folder.array("numbers", np.concatenate([rows.numbers for rows in batches]))
    folder.array("days", np.concatenate([rows.days for rows in batches]))


def _calibrate(index: Any, queries: Floats) -> dict[str, float]:
    """The fewest cells to visit for the wanted recall, measured against a visit of all."""

    def scores(cells: int) -> Floats:
        # The first is the query itself, which is too easy to find.
        return np.asarray(index.search(queries, 11, params=faiss.SearchParametersIVF(nprobe=cells))[0][:, 1:])

    tenth_best, cells = scores(index.nlist)[:, -1:], 8
    while (recall := float(np.mean(scores(cells) >= tenth_best - 1e-6))) < WANTED_RECALL:
        cells += cells // 2
    return {"cells_visited": cells, "recall": recall}


def _sample(vectors: Floats, size: int, seed: int) -> Floats:
    rows = np.random.default_rng(seed).choice(len(vectors), min(size, len(vectors)), replace=False)
    return np.asarray(vectors[np.sort(rows)], np.float32)


def _save(index: Any, path: Path) -> None:
    """Through a Python file, so that a full disk is an OSError like any other."""
    with path.open("wb") as file:
        faiss.write_index(index, faiss.PyCallbackIOWriter(file.write))
