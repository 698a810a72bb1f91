"""One language's side of a model."""

from dataclasses import dataclass
from typing import Any, Self

from twinlex.arrays import Floats
from twinlex.mapping import Transform
from twinlex.storage import Folder, FolderWriter
from twinlex.vectors import Vectors, Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    language: str
    vocabulary: Vocabulary
    matrix: Floats
    """Each term's vector in the shared space, of length 1, or zero for a term that had no vector."""
    transform: Transform | None = None
    subwords: Any = None

    @classmethod
    def mapped(cls, vectors: Vectors, transform: Transform) -> Self:
        subwords = getattr(vectors, "subwords", None)
        return cls(vectors.language, vectors.vocabulary, transform.apply(vectors.matrix), transform, subwords)

    def write(self, folder: FolderWriter) -> None:
        folder.meta["language"] = self.language
        self.vocabulary.write(folder)
        folder.array("matrix", self.matrix)
        for name, part in (("transform", self.transform), ("subwords", self.subwords)):
            if part is not None:
                part.write(folder.part(name))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        subwords = None
        if folder.has("subwords"):
            from twinlex.vectors.subwords import Subwords

            subwords = Subwords.read(folder.part("subwords"))
        transform = Transform.read(folder.part("transform")) if folder.has("transform") else None
        return cls(folder.meta["language"], Vocabulary.read(folder), folder.array("matrix"), transform, subwords)
