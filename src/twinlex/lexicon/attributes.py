"""What the default recipe knows of each term, beside its vector and its count."""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from twinlex.arrays import Floats, Ints
from twinlex.lang import Language
from twinlex.lang.compounds import Split
from twinlex.lexicon.tables import Groups

ATTRIBUTES = np.dtype(
    [
        # Codes of strings, so that a word outside the vocabulary has them too. 0 stands for none.
        ("root", "<u4"),
        ("cognate", "<u4"),  # The start of the root by sound, which cognates share across languages.
        ("modifier_root", "<u4"),
        ("head_root", "<u4"),
        ("family", "<u4"),
        ("suffix", "<u2"),
        ("word_class", "u1"),
        ("participle", "u1"),
        ("words", "u1"),
        # The rows of the two parts of a compound or phrase, or -1.
        ("modifier", "<i4"),
        ("head", "<i4"),
        ("split_confidence", "<f2"),  # How sure the cut into those parts is, from 0 to 1.
        ("cohesion", "<f2"),  # How much a phrase is a unit.
        ("foreign", "<f2"),  # The logarithm of how much commoner the spelling is in the other language, or 0.
        ("noise", "<f2"),  # How unlike a term it looks: 0 for a good noun, 1 or more for debris.
        ("hubness", "<f2"),
        ("reverse_score", "<f2"),  # How good a translation it has found for itself.
    ]
)
Attributes = NDArray[Any]
_Named = namedtuple("_Named", ATTRIBUTES.names or ())  # type: ignore[misc]
named: Callable[[Any], Any] = _Named._make
"""One term's `item()` with its attributes by name, which are far quicker to read than those of a NumPy record."""
COMMON_TERMS = 24_000
"""Hubness is measured against so many of the other language's terms."""
DEBRIS = 1.0
"""The noise from which a term is never offered."""
CLEAN = 0.55
"""The noise below which a word may be part of a compound."""
FIRM_SPLIT = 0.6
"""The confidence of a cut above which a term is treated as a compound of those parts."""
_COGNATE_LENGTH = 6


class Sounds(NamedTuple):
    """`Language.sound` of some terms."""

    spellings: NDArray[np.object_]
    lengths: Floats

    @classmethod
    def of(cls, keys: Iterable[str], language: Language) -> Self:
        sounds = list(map(language.sound, keys))
        return cls(np.array(sounds, object), np.fromiter(map(len, sounds), np.float32, len(sounds)))


@dataclass(frozen=True, eq=False)
class TermBatch:
    """Some terms of one language, inside its vocabulary or outside."""

    language: Language
    keys: Sequence[str]
    counts: Ints
    vectors: Floats
    attributes: Attributes
    rows: Ints | None = None
    sounds: Sounds | None = field(default=None, kw_only=True)
    """A build works them out once, since it asks for each of them many times."""

    @classmethod
    def joined(cls, lists: Sequence["TermBatch"]) -> "TermBatch":
        arrays = (np.concatenate([getattr(one, name) for one in lists]) for name in ("counts", "vectors", "attributes"))
        return cls(lists[0].language, [key for one in lists for key in one.keys], *arrays)

    def take(self, rows: Ints) -> "TermBatch":
        keys = [self.keys[row] for row in rows.tolist()]
        return TermBatch(self.language, keys, self.counts[rows], self.vectors[rows], self.attributes[rows], rows)


def code(text: str) -> int:
    return xxh32_intdigest(text.encode()) or 1


def root_and_suffix(key: str, language: Language) -> tuple[int, int]:
    """The two attributes of these names, for one word."""
    return _coded(key, *language.root_and_suffix(key))


def _coded(key: str, root: str, suffix: str) -> tuple[int, int]:
    return code(root) if key else 0, code(suffix) & 0xFFFF


def find_parts_by_root(attributes: Attributes, by_root: Groups) -> None:
    """A part that is no term itself borrows the row of the commonest term with its root."""
    for part in ("modifier", "head"):
        if (lacking := attributes[part] < 0).any():
            attributes[part][lacking] = by_root.first(attributes[f"{part}_root"][lacking], 1)[:, 0]


def spelled_attributes(
    keys: Sequence[str], splits: Sequence[Split | None], language: Language, rows: Mapping[str, int]
) -> Attributes:
    """The attributes that follow from spelling alone. The others are zero."""
    attributes = np.zeros(len(keys), ATTRIBUTES)
    parts = [part for split in splits if split for part in (split.modifier, split.head)]
    analysed = {key: language.root_and_suffix(key) for key in {*keys, *parts}}
    codes = {key: _coded(key, *halves) for key, halves in analysed.items()}
    attributes["root"] = attributes["family"] = [codes[key][0] for key in keys]
    attributes["cognate"] = [code(language.sound(analysed[key][0])[:_COGNATE_LENGTH]) for key in keys]
    attributes["suffix"] = [codes[key][1] for key in keys]
    attributes["participle"] = [language.participle(key) for key in keys]
    attributes["words"] = [min(key.count(" ") + 1, 255) for key in keys]
    attributes["modifier_root"] = [codes[split.modifier][0] if split else 0 for split in splits]
    attributes["head_root"] = [codes[split.head][0] if split else 0 for split in splits]
    attributes["modifier"] = [rows.get(split.modifier, -1) if split else -1 for split in splits]
    attributes["head"] = [rows.get(split.head, -1) if split else -1 for split in splits]
    return attributes
