"""What the default recipes learn about one language, beyond its vectors."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.lexicon.affinities import Habits
from twinlex.lexicon.attributes import Traits
from twinlex.lexicon.translations import Lexicon
from twinlex.ranker.candidates import Directory
from twinlex.storage import Folder, FolderWriter

# Unknown, noun, verb, both (in German: participle), other.
_BY_CLASS = np.array([0.03, 0, 0.03, 0.015, 0.06])


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    traits: Traits
    forms: dict[str, int]
    """The row of each inflected form and variant spelling."""
    lexicon: Lexicon
    habits: Habits
    doubt: float
    """What the smallness of the text takes off the log odds of a translation."""

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.traits)

    def penalties(self, counts: Ints) -> Floats:
        """What speaks against suggesting each term: debris, a rare term's noisy vector, being near to everything."""
        traits = self.traits
        rarity = np.log(40 / np.clip(counts, 2, 40))
        debris = 0.3 * traits["oddity"] + 0.06 * np.minimum(traits["foreign"], 3)
        return np.asarray(
            debris + 0.035 * rarity + 0.2 * traits["hubness"] + _BY_CLASS[traits["word_class"]], np.float32
        )

    def write(self, folder: FolderWriter) -> None:
        folder.meta["doubt"] = self.doubt
        folder.array("traits", self.traits)
        folder.json("forms", list(self.forms))
        folder.array("form-rows", np.array(list(self.forms.values()), np.int32))
        self.lexicon.write(folder.part("lexicon"))
        self.habits.write(folder.part("habits"))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        forms = dict(zip(folder.json("forms"), folder.array("form-rows").tolist(), strict=True))
        lexicon, habits = Lexicon.read(folder.part("lexicon")), Habits.read(folder.part("habits"))
        return cls(folder.array("traits"), forms, lexicon, habits, folder.meta["doubt"])
