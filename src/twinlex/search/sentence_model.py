"""A pretrained sentence-transformers model."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from twinlex.arrays import Floats
from twinlex.errors import InputError
from twinlex.extras import require
from twinlex.storage import StrPath

DEFAULT_MODEL = "sentence-transformers/distiluse-base-multilingual-cased-v1"
_LONGEST_PASSAGE = 256
_RESERVED_TOKENS = 8
"""For the marks that a model puts around a text, and for a word that is tokenised otherwise at a passage's edge."""


def sentence_model(name: StrPath | None = None) -> "SentenceModel":
    """A model by its name or folder. The last one stays loaded."""
    name = name or DEFAULT_MODEL
    return _load(str(Path(name).resolve() if Path(name).is_dir() else name))


class SentenceModel:
    def __init__(self, name: str) -> None:
        require("sentence_transformers", extra="neural", purpose="Sentence-BERT")
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging

        logging.disable_progress_bar()  # type: ignore[no-untyped-call, unused-ignore]
        self.name = name
        try:
            try:  # A search should not wait for the network once the model is here.
                self._model = SentenceTransformer(self.name, local_files_only=True)
            except (OSError, ValueError):
                self._model = SentenceTransformer(self.name)
        except (OSError, ValueError) as error:
            reason = str(error).strip().partition("\n")[0]
            raise InputError(f"The sentence-transformers model {name} could not be loaded: {reason}") from None
        self._lock = threading.Lock()  # Its tokenizer keeps state between calls.

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text. The model reads only as much of a text as a passage holds."""
        with self._lock:
            rows = self._model.encode(list(texts), batch_size=16, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(rows, np.float32)

    def passages(self, text: str) -> list[str]:
        """The whole text, in even pieces that are short enough for the model."""
        room = min(self._model.max_seq_length or _LONGEST_PASSAGE, _LONGEST_PASSAGE) - _RESERVED_TOKENS
        with self._lock:
            tokenizer = self._model.tokenizer
            backend = getattr(tokenizer, "backend_tokenizer", tokenizer)
            backend.no_truncation()
            backend.no_padding()
            starts = [start for start, _ in backend.encode(text, add_special_tokens=False).offsets]
        count = -(-len(starts) // room)
        cuts = [0, *(starts[len(starts) * piece // count] for piece in range(1, count)), len(text)]
        cuts[1:-1] = [_word_start(text, cut) for cut in cuts[1:-1]]
        return [passage for start, end in pairwise(cuts) if (passage := text[start:end].strip())]


_load = lru_cache(maxsize=1)(SentenceModel)


def _word_start(text: str, place: int) -> int:
    near = max(0, place - 12)
    space = max(text.rfind(" ", near, place + 1), text.rfind("\n", near, place + 1))
    return place if space < 0 else space
