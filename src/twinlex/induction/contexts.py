"""Vectors from counting: which words stand around a term, weighted by surprise and reduced by an SVD."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count
from typing import Self, cast

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from twinlex.arrays import Floats, Ints
from twinlex.corpus import EncodedText
from twinlex.induction.occurrences import Occurrences, Offsets
from twinlex.induction.products import times
from twinlex.induction.profiles import SparseRows
from twinlex.induction.words import NUMBER
from twinlex.lang import language
from twinlex.mapping import normalise
from twinlex.native import heap
from twinlex.native.jit import kernel
from twinlex.native.memory import AHEAD, prefetch

CONTEXT_WORDS = 10_000
_ITERATIONS = 2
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
    def of(cls, text: EncodedText, atoms: Iterable[list[str]]) -> Self:
        """`atoms` has those of each row of the vocabulary."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        number = cache(lambda atom: numbers[atom if any(map(str.isalpha, atom)) else NUMBER])
        flat, bounds = array("i"), array("i", [0])
        for listed in atoms:
            flat.extend(map(number, listed))
            bounds.append(len(flat))
        totals = np.bincount(flat, np.repeat(text.vocabulary.counts, np.diff(bounds)))
        kept = np.argsort(-totals, kind="stable")[:CONTEXT_WORDS]
        columns = csr_array((np.ones(len(flat), np.float32), flat, bounds), (len(bounds) - 1, len(totals)))[:, kept]
        names, stops = np.array(list(numbers), object)[kept].tolist(), language(text.language).stopwords
        content = np.array([atom != NUMBER and atom not in stops for atom in names])
        return cls(text.tokens, names, totals[kept].astype(np.float32), content, columns)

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
        atoms = self.columns if window.grammar else self._content_columns
        steps = distances, weights, shifts.astype(np.uint32)
        _count(
            self.tokens,
            places,
            steps,
            (atoms.indptr.astype(np.uint32), atoms.indices.astype(np.uint16)),
            expected,
            found,
        )
        size = found[2][-1]
        return csr_array((found[0][:size], found[1][:size], found[2]), (len(terms), len(expected)))

    @cached_property
    def _content_columns(self) -> csr_array:
        entries = self.columns.tocoo()
        kept = self.content[entries.col]
        bounds = np.searchsorted(entries.row[kept], np.arange(self.columns.shape[0] + 1))
        return csr_array((entries.data[kept], entries.col[kept], bounds), self.columns.shape)


@dataclass(frozen=True, eq=False)
class Counted:
    vectors: Floats
    """Normalised, and in half the memory. Products with these come out in full precision."""
    profiles: SparseRows | None


def count_vectors(contexts: Contexts, terms: Occurrences, window: Window, dim: int, seed: int) -> Counted:
    """Terms come most frequent first. The first block of them decides the axes."""
    axes = None
    vectors, profiles = np.zeros((len(terms), dim), np.float32), []
    for start in range(0, len(terms), _BLOCK_TERMS):
        rows = contexts.around(terms[start : start + _BLOCK_TERMS], window)
        if axes is None:
            axes = _axes(rows, dim, seed)
            heap.trim()
        vectors[start : start + _BLOCK_TERMS, : axes.shape[1]] = times(rows, axes)
        if window.profile:
            _keep_largest(rows.data, rows.indptr, window.profile)
            rows.eliminate_zeros()
            profiles.append(SparseRows.of(rows))
    halved = normalise(vectors, out=vectors)[0].astype(np.float16)
    return Counted(cast(Floats, halved), SparseRows.stacked(profiles) if profiles else None)


def _axes(rows: csr_array, dim: int, seed: int) -> Floats:
    """The leading right singular vectors, by subspace iteration, with the strongest toned down."""

    def principal(columns: Floats, keep: int) -> tuple[Floats, Floats]:
        variances, turns = np.linalg.eigh((columns.T @ columns).astype(np.float64))
        keep = min(keep, int((variances > 1e-6 * variances[-1]).sum()))
        variances, turns = variances[::-1][:keep], turns[:, ::-1][:, :keep]
        return columns @ (turns / np.sqrt(variances)).astype(np.float32), variances.astype(np.float32)

    width, transposed = dim + dim // 8, rows.T.tocsr()
    left = np.random.default_rng(seed).standard_normal((rows.shape[0], width), np.float32)
    for _ in range(_ITERATIONS):
        left, _ = principal(times(rows, principal(times(transposed, left), width)[0]), width)
    axes, variances = principal(times(transposed, left), dim)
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
    counts, touched = np.zeros(len(expected), np.float32), np.empty(len(expected) + 1, np.uint32)
    for term in range(len(starts)):
        size, total = np.uint64(0), np.float32(0)
        for number in range(starts[term], ends[term]):
            coming = places[min(number + AHEAD // 2, len(places) - 1)]
            prefetch(tokens, coming + distances[0])
            prefetch(tokens, coming + distances[-1])
            for step in range(len(distances)):
                # A place before the text's start wraps around, and lies past its end.
                at = np.uint64(places[number] + distances[step] + (lengths[term] - 1) * (distances[step] > 0))
                if at < len(tokens):
                    token = np.uint64(tokens[at])
                    for entry in range(bounds[token], bounds[token + np.uint64(1)]):
                        column = columns[entry] + shifts[step]
                        touched[size] = column
                        size += np.uint64(counts[column] == 0)
                        counts[column] += weights[step]
                        total += weights[step]
        first, squares = row_ends[term], 0.0
        kept = min(np.int64(size), (ends[term] - starts[term]) * len(distances) * 2 + 16)
        for entry in range(kept):
            column = touched[entry]
            value = np.log1p(np.float32(counts[column] / (total * expected[column])))
            values[first + entry], indices[first + entry] = value, column
            squares += value * value
        for entry in range(kept):
            values[first + entry] /= np.sqrt(squares)
        for column in touched[: np.int64(size)]:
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
