"""Both sides of a ranked model with their terms reordered or thinned out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Ints
from twinlex.lexicon.space import Space
from twinlex.lexicon.translations import Translations


def take(spaces: Sequence[Space], rows: Sequence[Ints]) -> tuple[Space, Space]:
    places = []
    for space, kept in zip(spaces, rows, strict=True):
        new = np.full(len(space.vocabulary) + 1, -1, np.int32)  # The last entry serves row -1.
        new[kept] = np.arange(len(kept))
        places.append(new)
    return _taken(spaces[0], rows[0], *places), _taken(spaces[1], rows[1], *places[::-1])


def _taken(space: Space, rows: Ints, ours: Ints, theirs: Ints) -> Space:
    assert space.analysis is not None
    old = space.analysis
    attributes = old.attributes[rows]
    for part in ("modifier", "head"):
        attributes[part] = ours[attributes[part]]
    moved = ours[list(old.forms.values())].tolist()
    forms = {form: row for form, row in zip(old.forms, moved, strict=True) if row >= 0}
    targets = theirs[old.translations.rows[rows]]
    order = np.argsort(targets < 0, axis=1, kind="stable")
    tables: list[NDArray[Any]] = [
        targets,
        old.translations.confidence[rows] * (targets >= 0),
        old.translations.evidence[rows],
    ]
    table = Translations(*(np.take_along_axis(table, order, axis=1) for table in tables))
    analysis = replace(
        old,
        attributes=attributes,
        forms=forms,
        translations=table,
        associations=old.associations and old.associations.take(rows),
    )
    return replace(
        space, vocabulary=space.vocabulary.take(rows), matrix=space.matrix[rows], analysis=analysis, _searcher=None
    )
