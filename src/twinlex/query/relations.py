"""How a term stands to what was asked: the same thing, a kind of it, its kind, or merely of its subject."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from twinlex.answers import Relation
from twinlex.lexicon.space import Space
from twinlex.query.engine import QueryEngine
from twinlex.query.names import SURE, Names
from twinlex.query.resolver import LIKELY_SPLIT

_SYNONYM_COSINE = 0.55
_SURE_BACK = 0.8
_SHORTEST_HEAD = 4


@dataclass(frozen=True, eq=False)
class Relations:
    """Any term may be asked about, whether the model has it or not."""

    engine: QueryEngine
    typed: Sequence[tuple[str, str]]
    """Each term of the query, with its language."""
    names: Names | None
    """If the query is one term. Nothing is the same as a sentence, or a kind of it."""

    def of(self, term: str, language: str) -> Relation:
        if self.names is None or self.is_rejected(term, language):
            return "related"
        space, key = self._space(language), self._key(term, language)
        same = self._same[language]
        if space.rules.loose(key) in self._spellings[language] or self._shares_translation(space, key):
            return "same"
        if any(_is_kind(space, key, other) for other in same):
            return "narrower"
        return "broader" if any(_is_kind(space, other, key) for other in same) else "related"

    def is_part(self, term: str, language: str) -> bool:
        """Whether it is a term of the query, or a part of one, or a modifier in its translation, and so nothing new."""
        key = self._key(term, language)
        return key in self._parts[language] or any(f" {key} " in f" {one} " for one in self._typed[language])

    def is_rejected(self, term: str, language: str) -> bool:
        """The user said that it does not translate a term of the query."""
        return any(
            code != language and known.most_rejected and known.rejects(text, term)
            for text, code in self.typed
            for known in [self.engine.sides[code].known]
        )

    def _shares_translation(self, space: Space, key: str) -> bool:
        """Its own sure translation is one of the query's names, and its meaning is close to one."""
        if space.analysis is None or (row := space.vocabulary.rows.get(key)) is None:
            return False
        table, other = space.analysis.translations, self.engine.sides[space.language].known.target.space
        target = table.rows.item(row, 0)
        if other.vocabulary.terms[target] not in self._same[other.language] or table.confidence[row, 0] < _SURE_BACK:
            return False
        if self.engine.sides[space.language].known.rejects(key, other.vocabulary.terms[target]):
            return False
        ours = [known for one in self._same[space.language] if (known := space.vocabulary.rows.get(one)) is not None]
        return not ours or float(np.max(space.matrix[ours] @ space.matrix[row])) >= _SYNONYM_COSINE

    @cached_property
    def _same(self) -> dict[str, set[str]]:
        same: dict[str, set[str]] = {code: set() for code in self.engine.sides}
        if self.names:
            same[self.names.language].add(self._key(self.names.text, self.names.language))
            for result in self.names.sure:
                same[result.language].add(self._key(result.term, result.language))
        return same

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        return {code: set(map(self._space(code).rules.loose, keys)) for code, keys in self._same.items()}

    @cached_property
    def _typed(self) -> dict[str, set[str]]:
        return {
            code: {self._key(text, code) for text, language in self.typed if language == code}
            for code in self.engine.sides
        }

    @cached_property
    def _parts(self) -> dict[str, set[str]]:
        parts = {
            code: {part for key in keys for part in _parts(self._space(code), key)}
            for code, keys in self._typed.items()
        }
        for best in self.names.translations[:1] if self.names else ():
            if best.score >= SURE:  # Its head is worth knowing, as a broader term.
                space, key = self._space(best.language), self._key(best.term, best.language)
                parts[best.language].update(word for word in key.split(" ") if not _is_kind(space, key, word))
        return {code: some - self._same[code] for code, some in parts.items()}

    def _space(self, language: str) -> Space:
        return self.engine.sides[language].resolver.space

    def _key(self, term: str, language: str) -> str:
        space = self._space(language)
        return term if term in space.vocabulary.rows else space.forms.base(self.engine.parser.rules.key(term))


def _parts(space: Space, key: str) -> list[str]:
    if len(words := key.split(" ")) > 1:
        return [*words, " ".join(words[1:]), " ".join(words[:-1])]
    if space.analysis is None or (row := space.vocabulary.rows.get(key)) is None:
        return []
    own = space.analysis.attributes[row]
    parts = (own["modifier"], own["head"]) if own["split_confidence"] > LIKELY_SPLIT else ()
    return [space.vocabulary.terms[part] for part in parts if part >= 0]


def _is_kind(space: Space, key: str, of: str) -> bool:
    """A compound or phrase names a kind of its head: a ball bearing is a bearing."""
    language = space.rules
    if key == of or of not in key:
        return False
    if " " in key:
        head = key.partition(f" {language.genitive} ")[0]
        return head == of or head.endswith(f" {of}") or _is_kind(space, head.rpartition(" ")[2], of)
    if not key.endswith(of):
        return False
    modifier = key.removesuffix(of)
    if space.analysis and (row := space.vocabulary.rows.get(key)) is not None and not modifier.endswith("-"):
        own = space.analysis.attributes[row]
        if own["head"] < 0 or own["split_confidence"] <= LIKELY_SPLIT:
            return False
        head = space.vocabulary.terms[own["head"]]
        return of.endswith(head) or _is_kind(space, head, of)
    return modifier.endswith("-") or (language.closes_compounds and min(len(of), len(modifier)) >= _SHORTEST_HEAD)
