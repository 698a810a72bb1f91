"""The encoder that the study proposes: Doc2Vec for each language, mapped by supervised VecMap on translated pairs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np

from twinlex.arrays import Floats
from twinlex.corpus.ingest import encode_texts
from twinlex.errors import InputError
from twinlex.mapping import Pairs, Transform, normalise, whitened_fit
from twinlex.model import Model
from twinlex.search.analyzer import raw_text_rules
from twinlex.search.dense import DenseEncoder
from twinlex.search.encoders import DOC2VEC, Change, Settings
from twinlex.search.links import link_folder
from twinlex.storage import Folder, FolderWriter, StrPath
from twinlex.text import TextRules
from twinlex.training import Doc2Vec
from twinlex.training.doc2vec import DocumentModel, train_doc2vec

FEWEST_PAIRS = 50
# A map that is fitted on hardly more pairs than it has dimensions learns them by heart.
_PAIRS_PER_DIMENSION = 5
_MOST_TRAINING_DOCUMENTS = 200_000


@dataclass(frozen=True)
class _Lesson:
    """What a new index learns from, besides its own documents."""

    pairs: dict[str, list[str]]
    rules: TextRules
    options: Doc2Vec


class Doc2VecEncoder(DenseEncoder):
    """It learns once, when the index is made. Documents that are added later are inferred, as queries are."""

    documents_at_once = 4096

    def __init__(self, start: Folder | _Lesson) -> None:
        super().__init__(start if isinstance(start, Folder) else None)
        self._start = start
        self._sides: dict[str, tuple[DocumentModel, Transform]] = {}
        if isinstance(start, Folder):
            for language in start.meta["languages"]:
                part = start.part("learned").part(language)
                self._sides[language] = DocumentModel.read(part), Transform.read(part.part("transform"))

    @classmethod
    def new(cls, settings: Settings) -> Self:
        if settings.pairs is None:
            raise InputError("The doc2vec encoder learns from translated documents. Name a file of them with --pairs.")
        pairs = _read_pairs(settings.pairs, settings.model.languages)
        options = settings.doc2vec or DOC2VEC
        dim = min(options.dim, len(pairs[settings.model.languages[0]]) // _PAIRS_PER_DIMENSION)
        options = replace(options, dim=dim, threads=settings.threads or options.threads)
        return cls(_Lesson(pairs, raw_text_rules(settings.model), options))

    @classmethod
    def read(cls, folder: Folder, model: Model) -> Self:
        return cls(folder)

    def write(self, folder: FolderWriter, changes: Mapping[str, Change]) -> None:
        learned = folder.part("learned")
        if isinstance(self._start, Folder):
            learned.meta.update(self._start.part("learned").meta)
            link_folder(self._start.part("learned").path, learned.path)
        else:
            self._sides = _learn(self._start, changes)
            for language, (model, transform) in self._sides.items():
                model.write(part := learned.part(language))
                transform.write(part.part("transform"))
        super().write(folder, changes)

    def encode(self, texts: Sequence[str], language: str) -> list[Floats]:
        model, transform = self._sides[language]
        rows = transform.apply(model.infer(texts, threads=model.options.threads))
        return [row[None][: int(row.any())] for row in rows]


def _learn(lesson: _Lesson, changes: Mapping[str, Change]) -> dict[str, tuple[DocumentModel, Transform]]:
    models, normalised = [], []
    for language, change in changes.items():
        numbers = change.added[:: 1 + len(change.added) // _MOST_TRAINING_DOCUMENTS]
        texts = chain(lesson.pairs[language], (change.subindex.document(number).text for number in numbers))
        model = train_doc2vec(encode_texts(texts, language, lesson.rules), lesson.options)
        # Inferred vectors lie otherwise than trained ones, and only inferred ones will be mapped.
        normalised.append(normalise(model.infer(lesson.pairs[language], threads=lesson.options.threads)))
        models.append(replace(model, weights=model.weights._replace(documents=model.weights.documents[:0])))
    (first, _), (second, _) = normalised
    rows = np.arange(len(first))
    matrices = whitened_fit(first, second, Pairs(rows, rows))
    return {
        model.language: (model, Transform(matrix, mean))
        for model, matrix, (_, mean) in zip(models, matrices, normalised, strict=True)
    }


def _read_pairs(path: StrPath, languages: tuple[str, str]) -> dict[str, list[str]]:
    """The texts of each language, in the same order. The two sides of a record share its id."""
    from twinlex.sources.read import read_documents

    by_id: dict[str | None, dict[str | None, str]] = defaultdict(dict)
    for document in read_documents(path):
        by_id[document.id][document.language] = document.text
    whole = [sides for sides in by_id.values() if all(language in sides for language in languages)]
    if len(whole) < FEWEST_PAIRS:
        first, second = languages
        raise InputError(
            f"{path} holds {len(whole)} translated pairs, and doc2vec needs at least {FEWEST_PAIRS}, better thousands. "
            f'A record looks like {{"{first}": "...", "{second}": "..."}}.'
        )
    return {language: [sides[language] for sides in whole] for language in languages}
