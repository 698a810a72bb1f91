"""The encoder that uses a multilingual Sentence-BERT (Reimers and Gurevych, 2020)."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self

import numpy as np

from twinlex.arrays import Floats
from twinlex.errors import InputError
from twinlex.model import Model
from twinlex.search.dense import DenseEncoder
from twinlex.search.encoders import Change, Settings
from twinlex.search.sentence_model import SentenceModel, sentence_model
from twinlex.storage import Folder, FolderWriter

# The index holds no copy of the weights, so it knows its model by what that makes of one sentence.
_PROBE = "Das Wälzlager trägt die Welle. The bearing carries the shaft."


class SentenceBert(DenseEncoder):
    def __init__(self, name: str, probe: Floats, folder: Folder | None = None) -> None:
        super().__init__(folder)
        self._name = name
        self._probe = probe

    @classmethod
    def new(cls, settings: Settings) -> Self:
        model = sentence_model(settings.sbert_model)
        return cls(model.name, model.encode([_PROBE])[0])

    @classmethod
    def read(cls, folder: Folder, model: Model) -> Self:
        return cls(folder.meta["name"], folder.array("probe"), folder)

    def write(self, folder: FolderWriter, changes: Mapping[str, Change]) -> None:
        folder.meta["name"] = self._name
        folder.array("probe", self._probe)
        super().write(folder, changes)

    def encode(self, texts: Sequence[str], language: str) -> list[Floats]:
        passages = [self._model.passages(text) for text in texts]
        flat = [passage for of_text in passages for passage in of_text]
        rows = self._model.encode(flat) if flat else np.zeros((0, len(self._probe)), np.float32)
        return [rows[start:end] for start, end in pairwise(accumulate(map(len, passages), initial=0))]

    @cached_property
    def _model(self) -> SentenceModel:
        model = sentence_model(self._name)
        probe = model.encode([_PROBE])[0]
        if probe.shape != self._probe.shape or probe @ self._probe < 0.999:
            raise InputError(f"{self._name} has changed since the index was made with it. Index the documents again.")
        return model
