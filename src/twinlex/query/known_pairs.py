"""A glossary's pairs, found by term."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from twinlex.answers import Result
from twinlex.glossary import Glossary
from twinlex.lang.spelling import loose
from twinlex.query.resolver import Reader


@dataclass(frozen=True, eq=False)
class KnownPairs:
    """From the glossary's first language to its second."""

    glossary: Glossary
    source: Reader
    target: Reader

    def accepted(self, text: str, row: int | None = None) -> list[Result]:
        """The listed translations of the term as typed or, failing that, of the term that it was read as."""
        distinct: dict[str, str] = {}
        for term in self._find(self._accepted, text, row):
            distinct.setdefault(self.target.rules.key(term), term)
        return list(map(self.result, distinct.values()))

    def lists(self, text: str) -> bool:
        return self.source.rules.key(text) in self._accepted

    def result(self, term: str) -> Result:
        """A listed term of the second language."""
        vocabulary, row = self.target.space.vocabulary, self.target.form(self.target.rules.key(term))
        # A glossary in lower case does not know how people write a term, but the corpus does.
        label = vocabulary.labels[row] if row is not None and term == vocabulary.labels[row].lower() else term
        count = 0 if row is None else int(vocabulary.counts[row])
        return Result(label, self.target.space.language, 1.0, count, 1.0, ("in the glossary",), True)

    def applied(self, text: str, row: int | None, results: list[Result]) -> list[Result]:
        """The results behind the listed translations, and without the rejected ones."""
        listed, rejected = self.accepted(text, row), self._find(self._rejected, text, row)
        if not listed and not rejected:
            return results
        passed_over = {self.identity(term) for term in (*rejected, *(result.term for result in listed))}
        return listed + [result for result in results if self.identity(result.term) not in passed_over]

    @cached_property
    def most_rejected(self) -> int:
        """For any one term."""
        return max(map(len, self._rejected.values()), default=0)

    def _find(self, table: dict[str, list[str]], text: str, row: int | None) -> list[str]:
        key = self.source.rules.key(text)
        spellings = [key] if row is None else [key, self.source.space.vocabulary.terms[row]]
        if row is None or spellings[1] != key:  # "Waelzlager" finds "Wälzlager", but "Masse" does not find "Maße".
            spellings.append("~" + loose(key))
        return next((table[spelling] for spelling in spellings if spelling in table), [])

    def identity(self, term: str) -> int | str:
        """Equal for all forms of one term of the second language."""
        key = self.target.rules.key(term)
        return key.replace("-", " ") if (row := self.target.form(key)) is None else row

    def _table(self, pairs: tuple[tuple[str, str], ...]) -> dict[str, list[str]]:
        table = defaultdict(list)
        for left, right in pairs:
            key = self.source.rules.key(left)
            table[key].append(right)
            table["~" + loose(key)].append(right)
        return dict(table)

    @cached_property
    def _accepted(self) -> dict[str, list[str]]:
        return self._table(self.glossary.pairs)

    @cached_property
    def _rejected(self) -> dict[str, list[str]]:
        return self._table(self.glossary.rejected)
