"""A compound's vector, helped by those of its parts."""

import numpy as np

from twinlex.arrays import Floats, Ints, unit
from twinlex.lexicon.attributes import Traits


def with_parts(own: Floats, counts: Ints, traits: Traits, vectors: Floats) -> Floats:
    """The rarer a term, the less its own contexts say, and the more its parts do. Those are rows of `vectors`."""
    parts = sum(
        vectors[traits[part]] * (weight * (traits[part] >= 0)).astype(np.float32)[:, None]
        for part, weight in (("modifier", 0.45), ("head", 0.55))
    )
    share = traits["firmness"] * (0.15 + 12 / (counts + 12))
    return unit(own + share.astype(np.float32)[:, None] * parts)
