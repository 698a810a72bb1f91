"""Word vectors of one language. They outlive whatever trained them."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from twinlex.arrays import Floats
from twinlex.storage import Folder, FolderWriter, StrPath, open_folder, write_folder
from twinlex.text import TextRules
from twinlex.vectors.subwords import Subwords
from twinlex.vectors.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    language: str
    vocabulary: Vocabulary
    matrix: Floats
    rules: TextRules = field(default_factory=TextRules)
    context: Floats | None = None
    """word2vec's output weights, which further training needs."""
    training: dict[str, Any] = field(default_factory=dict)
    """How they were trained: options, seed, threads, and `losses`, the mean loss of each epoch."""
    subwords: Subwords | None = None

    @property
    def dim(self) -> int:
        return int(self.matrix.shape[1])

    def __len__(self) -> int:
        return len(self.vocabulary)

    def __repr__(self) -> str:
        return f"<Vectors {self.language}: {len(self):,} terms, {self.dim} dimensions>"

    def vector(self, term: str) -> Floats | None:
        """A known term's row, or else what its subwords give, if they were trained."""
        if (row := self.vocabulary.find(term, self.rules)) is not None:
            return np.asarray(self.matrix[row])
        return None if self.subwords is None else self.subwords.vector(self.rules.key(term))

    def save(self, path: StrPath) -> None:
        with write_folder(path, "vectors") as folder:
            self.write(folder)

    @classmethod
    def open(cls, path: StrPath) -> Self:
        return cls.read(open_folder(path, "vectors"))

    def write(self, folder: FolderWriter) -> None:
        folder.meta.update(language=self.language, rules=self.rules.to_json(), training=self.training)
        self.vocabulary.write(folder)
        folder.array("matrix", self.matrix)
        if self.context is not None:
            folder.array("context", self.context)
        if self.subwords is not None:
            self.subwords.write(folder.part("subwords"))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(
            folder.meta["language"],
            Vocabulary.read(folder),
            folder.array("matrix"),
            TextRules.from_json(folder.meta["rules"]),
            folder.array("context") if folder.has("context") else None,
            folder.meta["training"],
            Subwords.read(folder.part("subwords")) if folder.has("subwords") else None,
        )
