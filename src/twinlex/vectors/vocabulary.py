"""The terms of one language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from twinlex.arrays import Ints
from twinlex.storage import Folder, FolderWriter
from twinlex.text import TextRules


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """Distinct terms, most frequent first. A term's position is its row in every array that goes with it."""

    terms: Sequence[str]
    """Keys as the text rules make them. A term of several words has spaces between them."""
    counts: Ints
    """Occurrences in the corpus. All zero for vectors from another tool, whose files hold no counts."""
    labels: Sequence[str]
    """The terms as people write them: "Wälzlager", "CNC"."""

    @classmethod
    def of(cls, terms: Sequence[str], counts: Sequence[int] | Ints | None = None) -> Self:
        return cls(terms, np.zeros(len(terms), np.int64) if counts is None else np.asarray(counts, np.int64), terms)

    def __len__(self) -> int:
        return len(self.terms)

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.terms, range(len(self.terms)), strict=True))

    def find(self, term: str, rules: TextRules) -> int | None:
        """The row of a term as a user, a glossary or a test file spells it, in any letter case."""
        for spelling in (term, rules.key(term)):
            if (row := self.rows.get(spelling)) is not None:
                return row
        loose = _loosely(rules.key(term))
        row = self.rows.get(loose)
        return self._loose_rows.get(loose) if row is None else row

    @cached_property
    def _loose_rows(self) -> dict[str, int]:
        """Other tools keep capitals and join phrases with underscores. The most frequent spelling answers."""
        joined = "\0".join(self.terms)
        if "_" not in joined and joined == joined.lower():
            return {}
        spellings = ((_loosely(self.terms[row]), row) for row in reversed(range(len(self))))
        return {loose: row for loose, row in spellings if loose != self.terms[row]}

    def take(self, rows: Sequence[int] | Ints) -> Self:
        chosen = np.asarray(rows, np.int64)
        listed = chosen.tolist()
        return type(self)([self.terms[i] for i in listed], self.counts[chosen], [self.labels[i] for i in listed])

    def head(self, size: int) -> Self:
        return type(self)(self.terms[:size], self.counts[:size], self.labels[:size])

    def write(self, folder: FolderWriter) -> None:
        folder.json("terms", list(self.terms))
        folder.json("labels", list(self.labels))
        folder.array("counts", self.counts)

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(folder.json("terms"), folder.array("counts"), folder.json("labels"))


def _loosely(term: str) -> str:
    return TextRules.fold(term).replace("_", " ")
