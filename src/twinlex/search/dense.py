"""What the encoders that turn texts into vectors have in common."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import IO

import numpy as np
import tantivy

from twinlex import progress
from twinlex.arrays import Floats, unit
from twinlex.search.encoders import Change, Request
from twinlex.search.language_index import Scored
from twinlex.search.period import day_number
from twinlex.search.query import Query
from twinlex.search.segments import Rows, Segments
from twinlex.storage import Folder, FolderWriter


class DenseEncoder(ABC):
    """A document is as near as the nearest of its passages and their mean. A query is the mean of its passages."""

    lexical = False
    documents_at_once = 64

    def __init__(self, folder: Folder | None) -> None:
        self._segments = {one: Segments.read(folder.part(one)) for one in folder.meta["languages"]} if folder else {}

    @abstractmethod
    def encode(self, texts: Sequence[str], language: str) -> list[Floats]:
        """For each text, a unit row for each of its passages. There are none if it means nothing to the encoder."""

    def rank(self, query: Query, requests: Sequence[Request]) -> list[list[Scored]]:
        passages = np.concatenate([self.encode([text], language)[0] for language, text in query.texts.items()])
        vector = unit(passages.sum(axis=0))
        return [
            self._segments[one.subindex.language].nearest(vector, one.k, one.period) if len(passages) else []
            for one in requests
        ]

    def reach(self, request: Request) -> tantivy.Query:
        return tantivy.Query.all_query()

    def write(self, folder: FolderWriter, changes: Mapping[str, Change]) -> None:
        folder.meta["languages"] = list(changes)
        for language, change in changes.items():
            with tempfile.TemporaryFile(dir=folder.path) as spool:
                added = self._rows(change, spool)
                self._segments.get(language, Segments()).write(folder.part(language), added, change.removed)

    def _rows(self, change: Change, spool: IO[bytes]) -> Rows | None:
        """The vectors of the added documents. They wait on disk, as there may be millions."""
        subindex, sizes, days = change.subindex, [], []
        with progress.task(f"Encoding {subindex.language}", len(change.added), "documents") as advance:
            for start in range(0, len(change.added), self.documents_at_once):
                documents = [subindex.document(one) for one in change.added[start : start + self.documents_at_once]]
                for passages in self.encode([document.text for document in documents], subindex.language):
                    rows = np.vstack([passages, unit(passages.sum(axis=0))]) if len(passages) > 1 else passages
                    spool.write(rows.tobytes())
                    sizes.append(len(rows))
                days += [day_number(document.date) for document in documents]
                advance(len(documents))
        if not sum(sizes):
            return None
        spool.flush()
        vectors = np.memmap(spool, np.float32, "r").reshape(sum(sizes), -1)
        return Rows(vectors, np.repeat(np.asarray(change.added), sizes), np.repeat(np.array(days, np.int32), sizes))
