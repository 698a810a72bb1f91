"""The passages that cover a query best. A short document is one passage, and a long one many."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import tantivy

from twinlex.arrays import Floats, Ints, best_first
from twinlex.search.analyzer import BLOCK
from twinlex.search.bm25 import matching
from twinlex.search.concepts import Concept
from twinlex.search.language_index import LanguageIndex, StoredDocument, all_of
from twinlex.search.occurrences import Matcher
from twinlex.search.period import Period
from twinlex.search.scoring import Texts
from twinlex.sources import Document

_BLOCKS = 4
"""In a passage: about 200 words."""
_MOST_OF_A_DOCUMENT = 10
_DOCUMENTS_READ = 1.3
"""For each passage that is wanted."""


@dataclass(frozen=True, eq=False)
class Passage:
    document: Document
    text: str
    title: str
    """The start of the text, if that is the document's title."""
    score: float
    """From 0 to 1."""
    coverage: Floats
    """For each concept, the probability of its likeliest expansion that stands here."""

    @cached_property
    def lowered(self) -> str:
        return self.text.lower()


def best_passages(
    concepts: Sequence[Concept],
    subindex: LanguageIndex,
    period: Period | None,
    k: int,
    strictness: float = 0,
    *,
    among: tantivy.Query | None = None,
    without: tantivy.Query | None = None,
) -> list[Passage]:
    """A passage's score is multiplied by the share of the concepts that it covers, to the power of `strictness`."""
    wanted = matching(concepts, subindex)
    if among or without:
        wanted = all_of(filter(None, [wanted, among]), filter(None, [without]))
    found = subindex.documents(wanted, round(_DOCUMENTS_READ * k), period) if k else []
    return passages_of(found, concepts, subindex, k, strictness)


def passages_of(
    found: Sequence[StoredDocument], concepts: Sequence[Concept], subindex: LanguageIndex, k: int, strictness: float = 0
) -> list[Passage]:
    if not (pieces := [(cut, *piece) for cut in map(_Cut, found) for piece in cut.pieces()]):
        return []
    matcher = Matcher(concepts)
    texts = Texts(matcher, [stems.tobytes() for *_, stems in pieces], subindex.mean_length)
    coverage = texts.coverage()
    scores = texts.topicality() * texts.weighted(coverage) ** strictness
    passages: list[Passage] = []
    for place in best_first(scores, len(scores)).tolist():
        cut, blocks, _ = pieces[place]
        if len(passages) == k or not scores[place]:
            break
        if cut.taken < _MOST_OF_A_DOCUMENT:
            cut.taken += 1
            document = cut.stored.document
            title = document.title if document.title and not blocks.start else ""
            text = cut.text(blocks)
            passages.append(
                Passage(document, text, title * text.startswith(title), float(scores[place]), coverage[place])
            )
    return passages


@dataclass(eq=False)
class _Cut:
    stored: StoredDocument
    taken: int = 0

    def pieces(self) -> Iterator[tuple[slice, Ints]]:
        """The blocks of each passage, and the codes of its stems. A short rest goes with the last."""
        stems = self.stored.stems
        starts = [0, *np.flatnonzero(stems == 0)[_BLOCKS - 1 : -1 : _BLOCKS].tolist()]
        for place, start in enumerate(starts[:-1]):
            yield slice(place * _BLOCKS, (place + 1) * _BLOCKS), stems[start : starts[place + 1]]
        yield slice((len(starts) - 1) * _BLOCKS, None), stems[starts[-1] :]

    def text(self, blocks: slice) -> str:
        whole = not blocks.start and blocks.stop is None
        return self.stored.document.text if whole else "".join(self._blocks[blocks])

    @cached_property
    def _blocks(self) -> list[str]:
        return BLOCK.findall(self.stored.document.text)
