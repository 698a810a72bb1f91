"""All that one language's text tells on its own. It outlives the inventory, whose tables of words are far larger."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from twinlex.arrays import Ints
from twinlex.induction.associations import associations
from twinlex.induction.contexts import Contexts
from twinlex.induction.formation import attested
from twinlex.induction.inventory import Inventory
from twinlex.induction.occurrences import Occurrences
from twinlex.lexicon.associations import Associations
from twinlex.lexicon.attributes import Attributes
from twinlex.vectors import Vocabulary


@dataclass(frozen=True, eq=False)
class Monolingual:
    language: str
    vocabulary: Vocabulary
    attributes: Attributes
    forms: dict[str, int]
    rows: dict[str, int]
    """Of the terms that were asked for, as they were written."""
    agreement: dict[str, str]
    attested: Ints
    associations: Associations
    occurrences: Occurrences
    contexts: Contexts
    columns: Ints
    """The context column of each term that is a single atom, or -1."""

    @classmethod
    def of(cls, inventory: Inventory, asked: Iterable[str]) -> Self:
        words, text = inventory.words, inventory.words.text
        contexts = Contexts.of(text, map(words.atoms, text.vocabulary.terms))
        column = {atom: place for place, atom in enumerate(contexts.atoms)}
        atoms = (() if " " in key else words.atoms(key) for key in inventory.vocabulary.terms)
        return cls(
            inventory.language,
            inventory.vocabulary,
            inventory.attributes,
            inventory.forms(),
            {term: row for term in asked if (row := inventory.row(term)) is not None},
            inventory.agreement,
            attested(text),
            associations(inventory),
            inventory.occurrences,
            contexts,
            np.array([column.get(listed[0], -1) if len(listed) == 1 else -1 for listed in atoms], np.int64),
        )
