"""A large product, computed and searched one cache-sized tile at a time."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.native.simd import LANES
from twinlex.native.threads import map_threads, thread_count
from twinlex.neighbors import bytes_product
from twinlex.neighbors.blas import one_blas_thread
from twinlex.neighbors.select import SCAN, Lists, select

Place = tuple[int, int]
Best = tuple[Ints, Floats]
"""Rows and their scores."""


@dataclass(frozen=True)
class Product:
    shape: Place
    tile: Place
    fill: Callable[[Place, Place, Floats], None]
    """Writes the part of the product with the given corner and shape into a tile."""


def product(a: Floats, b: Floats, rough: bool) -> Product:
    if rough and bytes_product.AVAILABLE:
        packed = bytes_product.pack(a, bytes_product.ROWS, 128), bytes_product.pack(b, bytes_product.COLUMNS, 0)
        return Product((len(a), len(b)), (192, 576), lambda *place: bytes_product.multiply(*packed, *place))

    def fill(corner: Place, shape: Place, tile: Floats) -> None:
        (top, left), (height, width) = corner, shape
        np.matmul(a[top : top + height], b[left : left + width].T, out=tile[:height, :width], dtype=np.float32)

    return Product((len(a), len(b)), (1020, 1088), fill)


def sweep(product: Product, sizes: Place, penalty: Floats | None, threads: int | None) -> tuple[Best, Best]:
    """The best entries of each row and of each column, as many as `sizes` says, less each column's `penalty`."""
    (height, width), (tall, wide) = product.shape, product.tile
    by_row = _lists(height, sizes[0])

    def search_band(tops: range) -> Best:
        by_column = _lists(width, sizes[1])
        tile = np.zeros(product.tile, np.float32)
        for top in tops:
            for left in range(0, width, wide):
                shape = min(tall, height - top), min(wide, width - left)
                product.fill((top, left), shape, tile)
                if penalty is not None:
                    tile[: shape[0], : shape[1]] -= penalty[left : left + wide]
                select(tile, (top, left), shape, by_row, by_column)
        return _found(by_column)

    tops = range(0, height, tall)
    step = -(-len(tops) // thread_count(threads))
    with one_blas_thread():
        bands = map_threads(search_band, [tops[at : at + step] for at in range(0, len(tops), step)], threads)
    return _found(by_row), _merged(bands)


def _lists(size: int, k: int) -> Lists:
    shape = size, -(-k // LANES) * LANES
    floors = np.full(size + SCAN, -np.inf if k else np.inf, np.float32)
    return np.zeros(shape, np.int32), np.full(shape, -np.inf, np.float32), floors, k


def _found(lists: Lists) -> Best:
    rows, scores, _, k = lists
    return rows[:, :k], scores[:, :k]


def _merged(parts: list[Best]) -> Best:
    if len(parts) == 1:
        return parts[0]
    rows, scores = (np.hstack(arrays) for arrays in zip(*parts, strict=True))
    best = np.argsort(-scores, axis=1, kind="stable")[:, : parts[0][0].shape[1]]
    return np.take_along_axis(rows, best, axis=1), np.take_along_axis(scores, best, axis=1)
