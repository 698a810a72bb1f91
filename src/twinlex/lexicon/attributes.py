"""What the default recipe knows of each term, beside its vector and its count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from twinlex.arrays import Floats, Ints
from twinlex.lang.compounds import Split
from twinlex.lang.roots import participle, root_and_suffix
from twinlex.lang.spelling import sound
from twinlex.lexicon.tables import Groups

TRAITS = np.dtype(
    [
        # Codes of strings, so that a word outside the vocabulary has them too. 0 stands for none.
        ("root", "<u4"),
        ("cognate", "<u4"),  # The start of the root by sound, which cognates share across languages.
        ("modifier_root", "<u4"),
        ("head_root", "<u4"),
        ("family", "<u4"),
        ("suffix", "<u2"),
        ("word_class", "u1"),  # A stand-in for the part of speech, read off the corpus.
        ("participle", "u1"),
        ("words", "u1"),
        # The rows of the two parts of a compound or phrase, or -1.
        ("modifier", "<i4"),
        ("head", "<i4"),
        ("firmness", "<f2"),  # How sure the cut into those parts is, from 0 to 1.
        ("cohesion", "<f2"),  # How much a phrase is a unit.
        ("foreign", "<f2"),  # The logarithm of how much commoner the spelling is in the other language, or 0.
        ("oddity", "<f2"),  # How unlike a term it looks: 0 for a good noun, 1 or more for debris.
        ("hubness", "<f2"),
        ("rivalry", "<f2"),  # How good a translation it has found for itself.
    ]
)
Traits = NDArray[Any]
COMMON_TERMS = 24_000
"""Hubness is measured against so many of the other language's terms."""
_COGNATE_LENGTH = 6


@dataclass(frozen=True, eq=False)
class Terms:
    """Some terms of one language, inside its vocabulary or outside."""

    keys: Sequence[str]
    counts: Ints
    vectors: Floats
    traits: Traits
    rows: Ints | None = None

    @classmethod
    def joined(cls, lists: Sequence["Terms"]) -> "Terms":
        arrays = (np.concatenate([getattr(one, name) for one in lists]) for name in ("counts", "vectors", "traits"))
        return cls([key for one in lists for key in one.keys], *arrays)

    def take(self, rows: Ints) -> "Terms":
        keys = [self.keys[row] for row in rows.tolist()]
        return Terms(keys, self.counts[rows], self.vectors[rows], self.traits[rows], rows)


def code(text: str) -> int:
    return xxh32_intdigest(text.encode()) or 1


def find_parts_by_root(traits: Traits, by_root: Groups) -> None:
    """A part that is no term itself borrows the row of the commonest term with its root."""
    for part in ("modifier", "head"):
        lacking = traits[part] < 0
        traits[part][lacking] = by_root.first(traits[f"{part}_root"][lacking], 1)[:, 0]


def spelled_traits(
    keys: Sequence[str], splits: Sequence[Split | None], language: str, rows: Mapping[str, int]
) -> Traits:
    """The traits that follow from spelling alone. The others are zero."""
    traits = np.zeros(len(keys), TRAITS)
    parts = [part for split in splits if split for part in (split.modifier, split.head)]
    analysed = {key: root_and_suffix(key, language) for key in {*keys, *parts}}
    roots = {key: code(root) if key else 0 for key, (root, _) in analysed.items()}
    traits["root"] = traits["family"] = [roots[key] for key in keys]
    traits["cognate"] = [code(sound(analysed[key][0])[:_COGNATE_LENGTH]) for key in keys]
    traits["suffix"] = [code(analysed[key][1]) & 0xFFFF for key in keys]
    traits["participle"] = [participle(key, language) for key in keys]
    traits["words"] = [min(key.count(" ") + 1, 255) for key in keys]
    traits["modifier_root"] = [roots[split.modifier] if split else 0 for split in splits]
    traits["head_root"] = [roots[split.head] if split else 0 for split in splits]
    traits["modifier"] = [rows.get(split.modifier, -1) if split else -1 for split in splits]
    traits["head"] = [rows.get(split.head, -1) if split else -1 for split in splits]
    return traits
