"""One language's side of a model."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from twinlex.answers import Result
from twinlex.arrays import Floats, unit
from twinlex.lang import Language, language
from twinlex.lexicon import format_1
from twinlex.lexicon.analysis import Analysis
from twinlex.lexicon.attributes import FIRM_SPLIT, TermBatch, named
from twinlex.lexicon.formation import AGREEMENT
from twinlex.lexicon.forms import Forms
from twinlex.mapping import Transform
from twinlex.neighbors import Searcher
from twinlex.storage import Folder, FolderWriter
from twinlex.vectors import Vectors, Vocabulary
from twinlex.vectors.subwords import Subwords

_VOTERS = 24


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    language: str
    vocabulary: Vocabulary
    matrix: Floats
    """Each term's vector in the shared space, of length 1, or zero for a term that had no vector."""
    transform: Transform | None = None
    subwords: Subwords | None = None
    analysis: Analysis | None = None
    """Only the default recipes make one."""
    _rules: Language | None = field(default=None, kw_only=True)
    _searcher: Searcher | None = field(default=None, kw_only=True)

    @classmethod
    def mapped(cls, vectors: Vectors, transform: Transform) -> Self:
        return cls(
            vectors.language,
            vectors.vocabulary,
            transform.apply(vectors.matrix),
            transform,
            vectors.subwords,
        )

    @cached_property
    def rules(self) -> Language:
        """Those that it was saved with."""
        return self._rules or language(self.language)

    @cached_property
    def forms(self) -> Forms:
        if (analysis := self.analysis) is None:
            return Forms(self.rules, self.vocabulary, {})
        return Forms(self.rules, self.vocabulary, analysis.forms, analysis.attributes, analysis.term_base)

    @cached_property
    def searcher(self) -> Searcher:
        return self._searcher or Searcher.build(
            self.matrix, self.analysis.penalties(self.vocabulary.counts) if self.analysis else None
        )

    @cached_property
    def terms(self) -> TermBatch:
        assert self.analysis is not None
        return TermBatch(
            self.rules, self.vocabulary.terms, self.vocabulary.counts, self.matrix, self.analysis.attributes
        )

    def written(self, row: int) -> str:
        """The key, but with a phrase's adjective declined: "elektrischer strom"."""
        key = self.vocabulary.terms[row]
        return self.vocabulary.labels[row].lower() if self.rules.adjective_endings and " " in key else key

    def singular(self, row: int) -> str:
        """The label, also of a phrase that the text has mostly in the plural."""
        labels = self.vocabulary.labels
        front, gap, _ = labels[row].rpartition(" ")
        last = self.vocabulary.rows.get(self.vocabulary.terms[row].rpartition(" ")[2])
        plural = gap and not self.rules.adjective_endings and self.rules.genitive_at(labels[row].split(" ")) is None
        return f"{front} {labels[last]}" if plural and last is not None else labels[row]

    def ending_before(self, noun: str) -> str | None:
        """What an adjective ends in before it, if its gender is known. A compound has that of its head."""
        if (ending := self.rules.agreement(noun)) or not (self.analysis and self.analysis.formation):
            return ending
        parts, terms = self.analysis.formation.parts, self.vocabulary.terms
        head = next((noun[cut:] for cut in range(len(noun) - 2) if parts.get(AGREEMENT + noun[cut:])), None)
        if head is None:
            return None
        # One noun's articles mislead, as in "das Arbeiten", so all those with its head have a vote.
        voters = [head]
        if (row := self.vocabulary.rows.get(head)) is not None:
            own = named(self.analysis.attributes.item(row))
            if own.split_confidence > FIRM_SPLIT and own.head >= 0 and head.endswith(terms[own.head]):
                voters.append(head := terms[row := own.head])
            kin = self.analysis.index.by_head.of_key(self.analysis.attributes["root"].item(row), _VOTERS)
            voters += [terms[one] for one in kin if terms[one].endswith(head) and terms[one] not in voters]
        votes = Counter[str](filter(None, (parts.get(AGREEMENT + one) for one in voters)))
        return votes.most_common(1)[0][0]

    def result(self, row: int, score: float, **more: Any) -> Result:
        return Result(
            self.vocabulary.labels[row], self.language, round(score, 4), self.vocabulary.counts.item(row), **more
        )

    def write(self, folder: FolderWriter, *, quantised: bool = False) -> None:
        folder.meta["language"] = self.language
        folder.json("rules", self.rules.to_json())
        self.vocabulary.write(folder)
        if quantised:
            largest = np.maximum(np.abs(self.matrix).max(axis=1, keepdims=True), 1e-9)
            folder.array("matrix", np.rint(self.matrix / largest * 127).astype(np.int8))
        else:
            folder.array("matrix", self.matrix)
        self.searcher.write(folder)
        for name, part in (("transform", self.transform), ("subwords", self.subwords), ("analysis", self.analysis)):
            if part is not None:
                part.write(folder.part(name))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        matrix = folder.array("matrix")
        matrix = unit(matrix) if matrix.dtype == np.int8 else matrix
        old = folder.format == 1
        analysis = (
            (format_1.analysis if old else Analysis.read)(folder.part("analysis")) if folder.has("analysis") else None
        )
        return cls(
            folder.meta["language"],
            Vocabulary.read(folder),
            matrix,
            Transform.read(folder.part("transform")) if folder.has("transform") else None,
            Subwords.read(folder.part("subwords")) if folder.has("subwords") else None,
            analysis,
            _rules=format_1.rules(folder.meta["language"]) if old else Language.from_json(folder.json("rules")),
            _searcher=Searcher.read(folder, matrix),
        )
