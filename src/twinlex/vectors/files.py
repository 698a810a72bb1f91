"""Vector files of other tools."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from twinlex.arrays import Floats
from twinlex.storage import StrPath, atomic_file
from twinlex.vectors.vectors import Vectors
from twinlex.vectors.vocabulary import Vocabulary


def load_vectors(path: StrPath, language: str | None = None, *, limit: int | None = None) -> Vectors:
    if Path(path).is_dir():
        return Vectors.open(path)
    header, data = Path(path).read_bytes().split(b"\n", 1)
    count, dim = map(int, header.split())
    count = min(count, limit or count)
    terms, matrix, at = [], np.empty((count, dim), np.float32), 0
    for row in range(count):
        if str(path).endswith(".bin"):
            end = data.index(b" ", at)
            terms.append(data[at:end].lstrip(b"\n").decode())
            matrix[row], at = np.frombuffer(data, "<f4", dim, end + 1), end + 1 + 4 * dim
        else:
            end = data.index(b"\n", at)
            term, *numbers = data[at:end].rstrip().rsplit(b" ", dim)
            terms.append(term.decode())
            matrix[row], at = list(map(float, numbers)), end + 1
    return Vectors(language or "de", Vocabulary.of(terms), matrix)


def write_word2vec(terms: Sequence[str], matrix: Floats, path: StrPath, binary: bool | None = None) -> None:
    binary = str(path).endswith(".bin") if binary is None else binary
    with atomic_file(path) as out:
        out.write(b"%d %d\n" % matrix.shape)
        for term, row in zip(terms, matrix, strict=True):
            numbers = row.astype("<f4").tobytes() if binary else " ".join(map(str, row)).encode()
            out.write(b"%s %s\n" % (term.replace(" ", "_").encode(), numbers))
