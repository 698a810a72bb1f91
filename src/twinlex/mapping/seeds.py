"""Known pairs as rows: found in a glossary or by spelling, and split for the verdict."""

import numpy as np

from twinlex.arrays import Ints
from twinlex.errors import InputError
from twinlex.glossary import Glossary
from twinlex.mapping.pairs import Pairs
from twinlex.vectors import Vectors

FEWEST_TO_SPLIT = 50
FEWEST_HELD_OUT, MOST_HELD_OUT = 10, 500


def glossary_pairs(source: Vectors, target: Vectors, glossary: Glossary) -> Pairs:
    """The pairs whose terms both have a vector. With none, the error names the likely cause."""
    listed = glossary.oriented(source.language, target.language).pairs
    if not listed:
        raise InputError("The glossary has no pairs.")
    rows = [(_row(source, left), _row(target, right)) for left, right in listed]
    usable = [(i, j) for i, j in rows if i is not None and j is not None]
    refuse_swapped(len(usable), sum(None not in (_row(source, right), _row(target, left)) for left, right in listed))
    if usable:
        return Pairs.of(list(dict.fromkeys(usable)))
    advice = "Check the order of its columns and the spelling of its terms. Letter case does not matter."
    known = [sum(row is not None for row in side) for side in zip(*rows, strict=True)]
    raise InputError(
        f"None of the glossary's {len(listed):,} pairs has a vector for both terms "
        f"({known[0]:,} are known in {source.language}, {known[1]:,} in {target.language}). {advice}"
    )


def refuse_swapped(straight: int, swapped: int) -> None:
    """From how many glossary pairs are found as they stand, and with their two sides exchanged."""
    if swapped > 3 * straight:
        raise InputError(
            f"{straight:,} glossary pairs are found, but {swapped:,} are with the columns swapped. "
            "Check the glossary's header, and the language that you gave each source."
        )


def identical_pairs(source: Vectors, target: Vectors) -> Pairs:
    rows = target.vocabulary.rows
    pairs = Pairs.of([(row, rows[term]) for row, term in enumerate(source.vocabulary.terms) if term in rows])
    if not pairs:
        raise InputError("No term is spelled alike in both languages. Give a glossary and use vecmap-semi.")
    return pairs


def hold_out(pairs: Pairs, seed: int) -> tuple[Pairs, Pairs]:
    """Pairs to fit, and about a tenth to test on that share no term with them. A small glossary is left whole."""
    if len(pairs) < FEWEST_TO_SPLIT:
        return pairs, pairs[:0]
    groups = _groups(pairs)
    order = np.random.default_rng(seed).permutation(np.unique(groups))
    wanted = np.clip(len(pairs) // 10, FEWEST_HELD_OUT, MOST_HELD_OUT)
    sizes = np.bincount(groups)
    order = order[sizes[order] <= wanted]
    held = np.isin(groups, order[np.cumsum(sizes[order]) <= wanted])
    return (pairs[~held], pairs[held]) if 2 * held.sum() > FEWEST_HELD_OUT else (pairs, pairs[:0])


def _groups(pairs: Pairs) -> Ints:
    """One label for the pairs that are linked through shared terms."""
    groups = np.arange(len(pairs))
    while True:
        before = groups
        for rows in (pairs.source, pairs.target):
            lowest = np.full(rows.max() + 1, len(pairs))
            np.minimum.at(lowest, rows, groups)
            groups = lowest[rows]
        groups = groups[groups]
        if np.array_equal(groups, before):
            return groups


def _row(vectors: Vectors, term: str) -> int | None:
    row = vectors.vocabulary.find(term, vectors.rules)
    return row if row is not None and vectors.matrix[row].any() else None
