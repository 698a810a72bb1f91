"""How much a term looks like a means to an end, whatever the end: a technique, not a symptom or a field.

No list names them. They lie where the model's own text puts the terms that follow "using", and the X of "X method".
"""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from twinlex.arrays import Floats, Ints, unit
from twinlex.lang.cues import cues
from twinlex.lexicon.space import Space
from twinlex.model import Model
from twinlex.query.activation import associations_of, well_formed

_TERMS_READ = 30_000
_GENERAL_SHARE = 0.05
"""The commonest of those are general words: the "new" of "new method"."""

_directions: WeakKeyDictionary[Space, dict[str, Floats]] = WeakKeyDictionary()


def means_features(model: Model, vectors: Floats, keys: Sequence[str], nearness: Floats) -> dict[str, Floats]:
    """Being a means counts only as far as a term is near the brief, or every brief would get biosensors."""
    first, second = model.spaces
    if first not in _directions:
        ours, theirs = _directions_of(first), _directions_of(second)
        _directions[first] = {name: unit(ours[name] + theirs[name]) for name in ours}
    features = {name: nearness * (vectors @ direction) for name, direction in _directions[first].items()}
    return features | {"length": np.log(np.array(list(map(len, keys)), np.float32))}


def _directions_of(space: Space) -> dict[str, Floats]:
    associations, attributes = associations_of(space), space.terms.attributes
    assert associations is not None
    size = min(_TERMS_READ, len(attributes))
    matrix, general = np.asarray(space.matrix[:size]), round(_GENERAL_SHARE * size)
    usual = well_formed(space, np.arange(size)) & (np.arange(size) >= general)
    heads = [row for word in cues(space.language).means if (row := space.forms.row(word)) is not None]
    named = np.flatnonzero(np.isin(attributes["head"], heads) & (attributes["modifier"] >= general))

    def toward(rows: Ints) -> Floats:
        return unit(space.matrix[rows].mean(axis=0) - middle) if len(rows) else np.zeros_like(middle)

    middle = (usual / np.float32(max(usual.sum(), 1))).astype(np.float32) @ matrix
    instrumental = np.sqrt(associations.share("instrumental", slice(size))) * usual
    return {
        "like a named means": toward(named),
        "like its modifier": toward(attributes["modifier"][named]),
        "like its head": toward(np.array(heads, np.int64)),
        "like an instrument": unit(instrumental @ matrix - instrumental.sum() * middle),
    }
