"""A large product, computed and searched one cache-sized tile at a time."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from twinlex.arrays import Floats, best_first
from twinlex.native.threads import map_threads, thread_count
from twinlex.neighbors.blas import one_blas_thread
from twinlex.neighbors.search import Neighbors
from twinlex.neighbors.select import select


@dataclass(frozen=True)
class Product:
    shape: tuple[int, int]
    tile: tuple[int, int]
    fill: Callable[[slice, slice, Floats], None]
    """Writes the scores of the given rows and columns into a tile of their shape."""


def exact_product(a: Floats, b: Floats, penalty: Floats | None = None) -> Product:
    def fill(rows: slice, columns: slice, tile: Floats) -> None:
        np.matmul(np.asarray(a[rows], np.float32), np.asarray(b[columns], np.float32).T, out=tile)
        if penalty is not None:
            tile -= penalty[columns]

    return Product((len(a), len(b)), (1024, 1024), fill)


def sweep(product: Product, per_row: int, per_column: int, threads: int | None) -> tuple[Neighbors, Neighbors]:
    """The best entries of each row and of each column. With `per_column` 0, columns are not searched."""
    (height, width), (tall, wide) = product.shape, product.tile
    by_row = _empty(height, per_row)

    def search_band(band: range) -> Neighbors:
        by_column = _empty(width, per_column)
        floors = np.full(width, -np.inf if per_column else np.inf, np.float32)
        buffer = np.empty(tall * wide, np.float32)
        for top in band[::tall]:
            rows = slice(top, min(top + tall, band.stop))
            for left in range(0, width, wide):
                columns = slice(left, min(left + wide, width))
                tile = buffer[: (rows.stop - top) * (columns.stop - left)].reshape(rows.stop - top, -1)
                product.fill(rows, columns, tile)
                select(tile, top, left, tuple(by_row), tuple(by_column), floors)
        return by_column

    step = -(-height // thread_count(threads))
    with one_blas_thread():
        bands = map_threads(search_band, [range(height)[top : top + step] for top in range(0, height, step)], threads)
    return by_row, _merged(bands, per_column)


def _empty(size: int, k: int) -> Neighbors:
    return Neighbors(np.zeros((size, k), np.int32), np.full((size, k), -np.inf, np.float32))


def _merged(parts: list[Neighbors], k: int) -> Neighbors:
    if len(parts) == 1 or k == 0:
        return parts[0]
    rows, scores = (np.hstack(arrays) for arrays in zip(*parts, strict=True))
    best = best_first(scores, k)
    return Neighbors(np.take_along_axis(rows, best, axis=1), np.take_along_axis(scores, best, axis=1))
