"""The study's baseline: one word2vec over both corpora, with terms kept apart by language and no mapping."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from typing import IO

import numpy as np

from twinlex.corpus import EncodedText
from twinlex.glossary import Glossary
from twinlex.lexicon.space import Space
from twinlex.mapping import Transform
from twinlex.model import Model
from twinlex.training import Word2Vec
from twinlex.vectors import Vectors, Vocabulary

_BLOCK = 1 << 22


def naive_model(
    first: EncodedText,
    second: EncodedText,
    options: Word2Vec,
    train: Callable[[EncodedText, Word2Vec], Vectors] | None = None,
) -> Model:
    """`train` replaces the local training, with a cluster's for instance."""
    from twinlex.training.word2vec import train_vectors

    with tempfile.TemporaryFile() as tokens:
        joint = (train or train_vectors)(_joined(first, second, tokens), options)
    languages = first.language, second.language
    info = {"method": "naive", "training": dict.fromkeys(languages, joint.training)}
    return Model((_side(joint, first), _side(joint, second)), first.rules, Glossary(languages), info)


def _joined(first: EncodedText, second: EncodedText, file: IO[bytes]) -> EncodedText:
    """One text after the other, over one vocabulary whose terms carry their language, as in "de_lager"."""
    terms = [f"{text.language}_{term}" for text in (first, second) for term in text.vocabulary.terms]
    counts = np.concatenate([first.vocabulary.counts, second.vocabulary.counts])
    order = np.argsort(-counts, kind="stable")
    new_rows = np.split(np.argsort(order).astype(np.uint32), [len(first.vocabulary)])
    for text, rows in zip((first, second), new_rows, strict=True):
        for start in range(0, len(text.tokens), _BLOCK):
            file.write(rows[text.tokens[start : start + _BLOCK]].tobytes())
    file.flush()
    return replace(
        first,
        language=f"{first.language}+{second.language}",
        vocabulary=Vocabulary.of(terms, counts).take(order),
        tokens=np.asarray(np.memmap(file, np.uint32, "r")),
        sentences=np.concatenate([first.sentences, second.sentences[1:] + len(first.tokens)]),
        documents=np.concatenate([first.documents, second.documents[1:] + len(first.sentences) - 1]),
    )


def _side(joint: Vectors, text: EncodedText) -> Space:
    rows = [row for row, term in enumerate(joint.vocabulary.terms) if term.startswith(f"{text.language}_")]
    vectors = Vectors(text.language, text.vocabulary.head(len(rows)), joint.matrix[rows], text.rules)
    return Space.mapped(vectors, Transform(np.eye(joint.dim, dtype=np.float32)))
