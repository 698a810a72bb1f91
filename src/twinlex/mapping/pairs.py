"""A dictionary, as rows of two matrices."""

from dataclasses import dataclass

import numpy as np

from twinlex.arrays import Flags, Floats, Ints


@dataclass(frozen=True, eq=False)
class Pairs:
    """Row `source[i]` translates row `target[i]`. A pair that is listed twice counts twice."""

    source: Ints
    target: Ints
    weights: Floats | None = None

    @classmethod
    def of(cls, pairs: list[tuple[int, int]]) -> "Pairs":
        rows = np.array(pairs, np.int64).reshape(-1, 2)
        return cls(rows[:, 0], rows[:, 1])

    def __len__(self) -> int:
        return len(self.source)

    def __getitem__(self, chosen: Flags | Ints | slice) -> "Pairs":
        return Pairs(self.source[chosen], self.target[chosen], None if self.weights is None else self.weights[chosen])

    def __add__(self, other: "Pairs") -> "Pairs":
        weights = None
        if self.weights is not None or other.weights is not None:
            weights = np.concatenate([self.weight(), other.weight()])
        return Pairs(np.concatenate([self.source, other.source]), np.concatenate([self.target, other.target]), weights)

    def weight(self) -> Floats:
        return np.ones(len(self), np.float32) if self.weights is None else self.weights
