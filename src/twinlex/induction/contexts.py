"""Vectors from counting: which words stand around a term, weighted by surprise and reduced by an SVD."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from twinlex.arrays import Floats, Ints
from twinlex.corpus import EncodedText
from twinlex.induction.occurrences import Occurrences, Offsets
from twinlex.induction.words import NUMBER
from twinlex.lang import language
from twinlex.native.jit import kernel

CONTEXT_WORDS = 10_000
_BASIS_TERMS = 12_000
_BLOCK_TERMS = 12_000
_CONTEXT_SMOOTHING = 0.75
_AXIS_DAMPING = 0.25


@dataclass(frozen=True)
class Window:
    reach: int
    decay: float
    """A word at distance n counts n to the power of minus this."""
    grammar: bool
    """Tell left from right, and count function words and numbers too."""
    profile: int = 0
    """How many of a term's most telling contexts are kept unreduced."""


@dataclass(frozen=True, eq=False)
class Contexts:
    """The columns in which the words of a text are counted: one for each frequent atom."""

    tokens: NDArray[np.uint32]
    atoms: list[str]
    counts: Floats
    content: NDArray[np.bool_]
    columns: csr_array
    """For each row of the text's vocabulary, its atoms."""

    @classmethod
    def of(cls, text: EncodedText, atoms: list[list[str]]) -> Self:
        atoms = [[atom if any(map(str.isalpha, atom)) else NUMBER for atom in listed] for listed in atoms]
        totals: Counter[str] = Counter()
        for listed, count in zip(atoms, text.vocabulary.counts.tolist(), strict=True):
            for atom in listed:
                totals[atom] += count
        kept = dict(totals.most_common(CONTEXT_WORDS))
        column = {atom: place for place, atom in enumerate(kept)}
        lists = [[column[atom] for atom in listed if atom in column] for listed in atoms]
        columns = memberships(lists, len(kept))
        stops = language(text.language).stopwords
        content = np.array([atom != NUMBER and atom not in stops for atom in kept])
        return cls(text.tokens, list(kept), np.array(list(kept.values()), np.float32), content, columns)

    def around(self, terms: Occurrences, window: Window) -> csr_array:
        """A row of length 1 for each term."""
        distances = np.array([distance for distance in range(-window.reach, window.reach + 1) if distance])
        weights = (np.abs(distances) ** -window.decay).astype(np.float32)
        expected = self.counts**_CONTEXT_SMOOTHING * (self.content | window.grammar)
        shifts = (distances > 0) * len(expected) * window.grammar
        expected = np.tile(expected, 1 + window.grammar)
        expected /= max(expected.sum(), 1e-9)
        room = np.minimum((terms.ends - terms.starts) * len(distances) * 2 + 16, len(expected)).sum()
        found = np.empty(room, np.float32), np.empty(room, np.int32), np.zeros(len(terms) + 1, np.int32)
        places = terms.places, terms.starts, terms.ends, terms.lengths
        _count(
            self.tokens,
            places,
            (distances, weights, shifts),
            (self.columns.indptr, self.columns.indices),
            expected,
            found,
        )
        size = found[2][-1]
        return csr_array((found[0][:size], found[1][:size], found[2]), (len(terms), len(expected)))


@dataclass(frozen=True, eq=False)
class Counted:
    vectors: Floats
    profiles: csr_array | None


def memberships(lists: list[list[int]], width: int) -> csr_array:
    """A row for each list, with a 1 in each column that it names."""
    flat = np.array([column for listed in lists for column in listed], np.int32)
    return csr_array((np.ones(len(flat), np.float32), flat, np.cumsum([0, *map(len, lists)])), (len(lists), width))


def count_vectors(contexts: Contexts, terms: Occurrences, window: Window, dim: int, seed: int) -> Counted:
    """Terms come most frequent first. The first of them decide the axes."""
    axes = None
    vectors, profiles = np.zeros((len(terms), dim), np.float32), []
    for start in range(0, len(terms), _BLOCK_TERMS):
        rows = contexts.around(terms[start : start + _BLOCK_TERMS], window)
        if axes is None:
            axes = _axes(rows[:_BASIS_TERMS], dim, seed)
        vectors[start : start + _BLOCK_TERMS, : axes.shape[1]] = rows @ axes
        if window.profile:
            _keep_largest(rows.data, rows.indptr, window.profile)
            rows.eliminate_zeros()
            profiles.append(rows.copy())
    return Counted(vectors, vstack(profiles, format="csr") if profiles else None)


def _axes(rows: csr_array, dim: int, seed: int) -> Floats:
    """The leading right singular vectors, by subspace iteration, with the strongest toned down."""

    def principal(columns: Floats, keep: int) -> tuple[Floats, Floats]:
        variances, turns = np.linalg.eigh((columns.T @ columns).astype(np.float64))
        keep = min(keep, int((variances > 1e-6 * variances[-1]).sum()))
        variances, turns = variances[::-1][:keep], turns[:, ::-1][:, :keep]
        return columns @ (turns / np.sqrt(variances)).astype(np.float32), variances.astype(np.float32)

    width, transposed = dim + dim // 8, rows.T.tocsr()
    left = np.random.default_rng(seed).standard_normal((rows.shape[0], width), np.float32)
    for _ in range(2):
        left, _ = principal(rows @ principal(transposed @ left, width)[0], width)
    axes, variances = principal(transposed @ left, dim)
    return np.asarray(axes / variances**_AXIS_DAMPING)


@kernel
def _count(
    tokens: NDArray[np.uint32],
    terms: tuple[Offsets, Offsets, Offsets, Offsets],
    window: tuple[Ints, Floats, Ints],
    atoms: tuple[Ints, Ints],
    expected: Floats,
    found: tuple[Floats, Ints, Ints],
) -> None:
    places, starts, ends, lengths = terms
    distances, weights, shifts = window
    bounds, columns = atoms
    values, indices, row_ends = found
    counts, touched = np.zeros(len(expected), np.float32), np.empty(len(expected), np.int32)
    for term in range(len(starts)):
        size, total = 0, 0.0
        for place in places[starts[term] : ends[term]]:
            for step, distance in enumerate(distances):
                at = place + distance + (lengths[term] - 1 if distance > 0 else 0)
                if 0 <= at < len(tokens):
                    for entry in range(bounds[tokens[at]], bounds[tokens[at] + 1]):
                        column = columns[entry] + shifts[step]
                        if expected[column] > 0:
                            if counts[column] == 0:
                                touched[size] = column
                                size += 1
                            counts[column] += weights[step]
                            total += weights[step]
        first, squares = row_ends[term], 0.0
        kept = min(size, (ends[term] - starts[term]) * len(distances) * 2 + 16)
        for entry in range(kept):
            column = touched[entry]
            value = np.log1p(np.float32(counts[column] / (total * expected[column])))
            values[first + entry], indices[first + entry] = value, column
            squares += value * value
        for entry in range(kept):
            values[first + entry] /= np.sqrt(squares)
        for column in touched[:size]:
            counts[column] = 0
        row_ends[term + 1] = first + kept


@kernel
def _keep_largest(values: Floats, row_ends: Ints, keep: int) -> None:
    """Zero all but about `keep` values of each row. Halving an interval is exact enough, and compiles fast."""
    for row in range(len(row_ends) - 1):
        line = values[row_ends[row] : row_ends[row + 1]]
        if len(line) > keep:
            low, high = np.float32(0), np.float32(0.25)
            for _ in range(12):
                middle, above = (low + high) / 2, 0
                for value in line:
                    above += value > middle
                low, high = (middle, high) if above > keep else (low, middle)
            for entry in range(len(line)):
                line[entry] *= line[entry] > low
