"""The vectors of one language or both, in their shared space."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from twinlex.glossary.tbx import one_line
from twinlex.lexicon.space import Space
from twinlex.storage import atomic_file
from twinlex.vectors.files import rows_as_text, write_word2vec

# Of each language. The projector runs in a browser, and its t-SNE samples 10,000 points in any case.
PROJECTOR_TERMS = 10_000

_TENSORBOARD_CONFIG = b"""\
embeddings {
  tensor_name: "twinlex"
  tensor_path: "vectors.tsv"
  metadata_path: "metadata.tsv"
}
"""

log = logging.getLogger("twinlex")


def write_keyed(chosen: Sequence[Space], path: Path, limit: int | None) -> int:
    """Where two languages share the file, each term has its language in front."""
    spaces = [_most_frequent(space, limit) for space in chosen]
    prefixed = len(spaces) > 1
    terms = [f"{space.language}_{term}" if prefixed else term for space in spaces for term in space.vocabulary.terms]
    write_word2vec(terms, np.concatenate([space.matrix for space in spaces]), path)
    log.info(f"Wrote {path}: {len(terms):,} vectors.")
    return len(terms)


def write_projector(chosen: Sequence[Space], path: Path, limit: int | None) -> int:
    """Two files side by side if `path` ends in .tsv, and otherwise a folder that TensorBoard can open."""
    as_folder = path.suffix.lower() != ".tsv"
    vectors_path = path / "vectors.tsv" if as_folder else path
    labels_path = path / "metadata.tsv" if as_folder else path.with_suffix(".metadata.tsv")
    spaces = [_most_frequent(space, limit or PROJECTOR_TERMS) for space in chosen]
    # Neither file is replaced before both are written, as their rows must match.
    with atomic_file(labels_path) as labels, atomic_file(vectors_path) as vectors:
        labels.write(b"term\tlanguage\tcount\n")  # The projector splits at tabs and knows no quoting.
        for space in spaces:
            terms = zip(space.vocabulary.labels, space.vocabulary.counts.tolist(), strict=True)
            labels.writelines(f"{one_line(label)}\t{space.language}\t{count}\n".encode() for label, count in terms)
            vectors.writelines(row + b"\n" for row in rows_as_text(space.matrix, b"\t"))
        labels.flush()
    if as_folder:
        with atomic_file(path / "projector_config.pbtxt") as config:
            config.write(_TENSORBOARD_CONFIG)
    written, total = (sum(len(space.vocabulary) for space in some) for some in (spaces, chosen))
    log.info(f"Wrote {vectors_path} and {labels_path}: the {written:,} most frequent of {total:,} terms.")
    return written


def _most_frequent(space: Space, limit: int | None) -> Space:
    """Without the terms that have no vector, whose cosine with anything would be NaN."""
    rows = np.flatnonzero(space.matrix.any(axis=1))[:limit]
    if len(rows) == len(space.vocabulary):
        return space
    return Space(space.language, space.vocabulary.take(rows), space.matrix[rows])
