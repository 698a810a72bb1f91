"""What the default recipes learn about one language, beyond its vectors."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.lexicon.affinities import Affinities
from twinlex.lexicon.associations import Associations
from twinlex.lexicon.attributes import Attributes
from twinlex.lexicon.formation import WordFormation
from twinlex.lexicon.index import CandidateIndex
from twinlex.lexicon.term_base import TermBase
from twinlex.lexicon.translations import Translations
from twinlex.lexicon.weights import Reranker, Weights
from twinlex.storage import Folder, FolderWriter

# What a suggestion loses in cosine for each unit of these.
_PENALTIES = {"noise": 0.3, "foreign": 0.06, "rarity": 0.035, "hubness": 0.2}
_PENALTY_BY_WORD_CLASS = np.array([0.03, 0, 0.03, 0.015, 0.06])
_AMPLE_COUNT = 40
_MOST_FOREIGN = 3
_OPTIONAL: dict[str, Any] = {
    "formation": WordFormation,
    "reranker": Reranker,
    "associations": Associations,
    "term_base": TermBase,
}


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    attributes: Attributes
    forms: dict[str, int]
    """The row of each inflected form and variant spelling."""
    translations: Translations
    affinities: Affinities
    weights: Weights
    """They rank the other language's terms for a word that has no row."""
    calibration_offset: float
    """What the smallness of the text takes off the log odds of a translation."""
    formation: WordFormation | None = None
    reranker: Reranker | None = None
    """Models of format 1 have neither, and translate by the vocabulary alone."""
    associations: Associations | None = None
    term_base: TermBase | None = None

    @cached_property
    def index(self) -> CandidateIndex:
        return CandidateIndex(self.attributes)

    def penalties(self, counts: Ints) -> Floats:
        """What speaks against suggesting each term: debris, a rare term's noisy vector, being near to everything."""
        flaws = {name: self.attributes[name] for name in ("noise", "hubness")}
        flaws["foreign"] = np.minimum(self.attributes["foreign"], _MOST_FOREIGN)
        flaws["rarity"] = np.log(_AMPLE_COUNT / np.clip(counts, 2, _AMPLE_COUNT))
        by_class = _PENALTY_BY_WORD_CLASS[self.attributes["word_class"]]
        return np.asarray(by_class + sum(weight * flaws[name] for name, weight in _PENALTIES.items()), np.float32)

    def write(self, folder: FolderWriter) -> None:
        folder.meta["calibration_offset"] = self.calibration_offset
        folder.json("weights", asdict(self.weights))
        folder.array("attributes", self.attributes)
        folder.json("forms", list(self.forms))
        folder.array("form-rows", np.array(list(self.forms.values()), np.int32))
        self.translations.write(folder.part("translations"))
        self.affinities.write(folder.part("affinities"))
        for name in _OPTIONAL:
            if (part := getattr(self, name)) is not None:
                part.write(folder.part(name))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(
            folder.array("attributes"),
            read_forms(folder),
            Translations.read(folder.part("translations")),
            Affinities.read(folder.part("affinities")),
            Weights(**folder.json("weights")),
            folder.meta["calibration_offset"],
            **{name: kind.read(folder.part(name)) for name, kind in _OPTIONAL.items() if folder.has(name)},
        )


def read_forms(folder: Folder) -> dict[str, int]:
    return dict(zip(folder.json("forms"), folder.array("form-rows").tolist(), strict=True))
