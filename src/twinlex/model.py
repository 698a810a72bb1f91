"""Two languages in one space."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from twinlex.answers import Answer, Pair, Result
from twinlex.arrays import Floats, best_first, unit
from twinlex.errors import InputError
from twinlex.glossary import Glossary
from twinlex.ranking.space import Space
from twinlex.storage import StrPath, open_folder, write_folder
from twinlex.text import TextRules


@dataclass(eq=False, repr=False)
class Model:
    spaces: tuple[Space, Space]
    rules: TextRules
    glossary: Glossary | None = None
    info: dict[str, Any] = field(default_factory=dict)
    path: Path | None = None
    fingerprint: str = ""

    def __post_init__(self) -> None:
        self.glossary = self.glossary or Glossary(self.languages)
        self._hubness: dict[str, Floats] = {}

    @property
    def languages(self) -> tuple[str, str]:
        return self.spaces[0].language, self.spaces[1].language

    def space(self, language: str) -> Space:
        if language not in self.languages:
            raise InputError(f"This model has {' and '.join(self.languages)}, not {language}.")
        return self.spaces[self.languages.index(language)]

    def vector(self, term: str, language: str) -> Floats | None:
        space = self.space(language)
        row = space.vocabulary.find(term, self.rules)
        if row is not None:
            return space.matrix[row]
        raw = space.subwords.vector(self.rules.key(term)) if space.subwords else None
        return None if raw is None else space.transform.apply(raw)

    def parts(self, term: str, language: str) -> list[str]:
        vocabulary = self.space(language).vocabulary
        row = vocabulary.find(term, self.rules)
        return [] if row is None else [vocabulary.terms[row]]

    def _results(self, space: Space, scores: Floats, k: int) -> list[Result]:
        v = space.vocabulary
        return [
            Result(v.labels[i], space.language, round(float(scores[i]), 4), int(v.counts[i]))
            for i in best_first(scores, k)
        ]

    def translate(self, term: str, **options: Any) -> Answer:
        return self.translate_many([term], **options)[0]

    def translate_many(
        self,
        terms: Iterable[str],
        *,
        source: str | None = None,
        to: str | None = None,
        k: int = 10,
        retrieval: str | None = None,
        use_glossary: bool = True,
    ) -> list[Answer]:
        answers = []
        for term in terms:
            candidates = [source] if source else [one for one in self.languages if one != to]
            language = next((one for one in candidates if self.vector(term, one) is not None), None)
            if language is None:
                answers.append(Answer(term, source, note="No known terms."))
                continue
            target = self.spaces[1 - self.languages.index(language)]
            scores = target.matrix @ self.vector(term, language)
            if retrieval == "csls":
                from twinlex.neighbors import hubness

                if language not in self._hubness:
                    self._hubness[language] = hubness(target.matrix, self.space(language).matrix)
                scores = scores - self._hubness[language] / 2
            answers.append(Answer(term, language, tuple(self._results(target, scores, k))))
        return answers

    def suggest(
        self,
        terms: str | Sequence[str],
        *,
        source: str | None = None,
        k: int = 10,
        avoid: Sequence[str] = (),
        breadth: float = 0.5,
    ) -> Answer:
        terms = [terms] if isinstance(terms, str) else list(terms)
        found = [
            (one, vector)
            for term in terms
            for one in ([source] if source else self.languages)
            if (vector := self.vector(term, one)) is not None
        ]
        if not found:
            return Answer(" ".join(terms), source, note="No known terms.")
        query = unit(np.sum([vector for _, vector in found], axis=0))
        results = []
        for space in self.spaces:
            scores = space.matrix @ query
            scores[[row for term in terms if (row := space.vocabulary.find(term, self.rules)) is not None]] = -1
            results += self._results(space, scores, k)
        return Answer(" ".join(terms), found[0][0], tuple(results))

    def complete(self, prefix: str, k: int = 10) -> list[Result]:
        prefix = self.rules.fold(prefix)
        found = [
            Result(s.vocabulary.labels[i], s.language, 1.0, int(s.vocabulary.counts[i]))
            for s in self.spaces
            for i, term in enumerate(s.vocabulary.terms)
            if term.startswith(prefix)
        ]
        return sorted(found, key=lambda result: -result.count)[:k]

    def pairs(self, min_confidence: float = 0.8) -> Iterator[Pair]:
        for pair in self.glossary.oriented(*self.languages).pairs:
            yield Pair(pair, (0, 0), 1.0, True)

    def save(self, path: StrPath) -> None:
        with write_folder(path, "model") as folder:
            folder.meta.update(languages=self.languages, rules=self.rules.to_json(), info=self.info)
            glossary = self.glossary.oriented(*self.languages)
            folder.json("glossary", {"pairs": glossary.pairs, "rejected": glossary.rejected})
            for space in self.spaces:
                space.write(folder.part(space.language))


def load(path: StrPath | None = None) -> Model:
    folder = open_folder(path or "starter", "model")
    first, second = folder.meta["languages"]
    stored = folder.json("glossary")
    glossary = Glossary((first, second), tuple(map(tuple, stored["pairs"])), tuple(map(tuple, stored["rejected"])))
    spaces = Space.read(folder.part(first)), Space.read(folder.part(second))
    return Model(
        spaces, TextRules.from_json(folder.meta["rules"]), glossary, folder.meta["info"], Path(path), folder.fingerprint
    )
