"""Labelled points, nudged until no two overlap. That reads better than lines from far-off labels to a crowd."""

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

_STEPS = 300


def separate(places: Doubles, sizes: Doubles, canvas: Doubles) -> tuple[Doubles, Doubles]:
    """The centres of boxes of these sizes, near `places` (0 to 1) and clear of each other, and the canvas they need."""
    turns = np.arange(len(places)) * 2.4  # Equal places need some direction to part in.
    places = places + 1e-4 * np.column_stack([np.cos(turns), np.sin(turns)])
    reach = (sizes[:, None] + sizes) / 2
    reach[np.diag_indices(len(sizes))] = 0
    canvas = np.maximum(canvas, sizes.max(axis=0) * 1.1)
    centres = sizes / 2 + (0.06 + 0.88 * places) * (canvas - sizes)
    while True:
        for _ in range(_STEPS):
            offsets = centres[:, None] - centres
            first, second = np.nonzero((np.abs(offsets) < reach).all(axis=2))
            if not len(first):
                return centres, canvas
            # Each of two boxes gives way along the line between them, which keeps their arrangement.
            apart = offsets[first, second] + 1e-3 * np.sign(first - second)[:, None]
            clear = apart / np.abs(apart / reach[first, second]).max(axis=1, keepdims=True)
            np.add.at(centres, first, (1.05 * clear - apart) * 0.3)
            centres = np.clip(centres, sizes / 2, canvas - sizes / 2)
        centres, canvas = centres * 1.15, canvas * 1.15
