"""A compound's vector, helped by those of its parts."""

import numpy as np

from twinlex.arrays import Floats, Ints, unit
from twinlex.lexicon.attributes import Attributes

_PART_WEIGHTS = {"modifier": 0.45, "head": 0.55}
_LEAST_SHARE = 0.15
_COUNT_WORTH_THE_PARTS = 12


def with_parts(own: Floats, counts: Ints, attributes: Attributes, vectors: Floats) -> Floats:
    """The rarer a term, the less its own contexts say, and the more its parts do. Those are rows of `vectors`."""
    parts = sum(
        vectors[attributes[part]] * (weight * (attributes[part] >= 0)).astype(np.float32)[:, None]
        for part, weight in _PART_WEIGHTS.items()
    )
    share = attributes["split_confidence"] * (_LEAST_SHARE + _COUNT_WORTH_THE_PARTS / (counts + _COUNT_WORTH_THE_PARTS))
    return unit(own + share.astype(np.float32)[:, None] * parts)
