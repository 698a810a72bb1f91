"""The pairs that a glossary or the user settles, found by any form of a term."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from twinlex.answers import Result
from twinlex.glossary import Glossary
from twinlex.query.resolver import TermResolver

Table = dict[str, list[str]]


@dataclass(frozen=True, eq=False)
class PairTable:
    """One glossary, from its first language to its second."""

    glossary: Glossary
    source: TermResolver
    by_any_form: bool
    """Whether an entry for "Schrauben" holds for "Schraube" too. A glossary lists base forms, so there it does not:
    its "Härten" is no plural."""

    def accepted(self, key: str, aliases: Sequence[str]) -> list[str]:
        """For the term as typed or, failing that, for the term that it is a form of."""
        if self.by_any_form:
            return [term for alias in (key, *aliases) for term in self._accepted.get(alias, ())]
        return next((self._accepted[alias] for alias in (key, *aliases) if alias in self._accepted), [])

    def rejected(self, aliases: Sequence[str]) -> list[str]:
        return [term for alias in aliases for term in self._rejected.get(alias, ())]

    def lists(self, key: str) -> bool:
        return key in self._accepted

    @cached_property
    def most_rejected(self) -> int:
        return max(map(len, self._rejected.values()), default=0)

    @cached_property
    def _accepted(self) -> Table:
        return self._table(self.glossary.pairs[:: -1 if self.by_any_form else 1], self.by_any_form)  # The latest first.

    @cached_property
    def _rejected(self) -> Table:
        return self._table(self.glossary.rejected, by_any_form=True)

    def _table(self, pairs: tuple[tuple[str, str], ...], by_any_form: bool) -> Table:
        table, forms = defaultdict(list), self.source.forms
        for left, right in pairs:
            key = self.source.rules.key(left)
            aliases = forms.aliases(key) if by_any_form or forms.listed(key) is None or forms.attributes is None else ()
            for alias in {key, *aliases}:
                table[alias].append(right)
        return dict(table)


@dataclass(frozen=True, eq=False)
class KnownPairs:
    """From one language to the other. The user's decisions lie over the glossary."""

    decided: PairTable
    glossary: PairTable
    target: TermResolver

    def accepted(self, text: str, *, use_glossary: bool = True) -> list[Result]:
        return self._settled(text, use_glossary)[0]

    def rejects(self, text: str, translation: str) -> bool:
        return not self._settled(text, True)[1].isdisjoint(self.aliases(translation))

    def rejected(self, key: str) -> list[str]:
        """The translations that either table rejects for any form of the term."""
        aliases = self.decided.source.forms.aliases(key) if self.most_rejected else []
        return [*self.decided.rejected(aliases), *self.glossary.rejected(aliases)]

    def lists(self, text: str) -> bool:
        key = self.target.rules.key(text)
        return self.decided.lists(key) or self.glossary.lists(key)

    @property
    def most_rejected(self) -> int:
        """For any one term."""
        return self.decided.most_rejected + self.glossary.most_rejected

    def applied(self, text: str, results: list[Result], *, use_glossary: bool = True) -> list[Result]:
        """The results behind the accepted translations, and without the rejected ones."""
        accepted, rejected = self._settled(text, use_glossary)
        if not accepted and not rejected:
            return results
        passed_over = rejected.union(*(self.aliases(result.term) for result in accepted))
        return accepted + [result for result in results if passed_over.isdisjoint(self.aliases(result.term))]

    def result(self, term: str) -> Result:
        """A listed term of the second language."""
        vocabulary, row = self.target.space.vocabulary, self.target.form(self.target.rules.key(term))
        # A glossary in lower case does not know how people write a term, but the corpus does.
        label = vocabulary.labels[row] if row is not None and term == vocabulary.labels[row].lower() else term
        count = 0 if row is None else int(vocabulary.counts[row])
        return Result(label, self.target.space.language, 1.0, count, 1.0, ("in the glossary",), True)

    def aliases(self, term: str) -> list[str]:
        """Two forms of one term of the second language share one."""
        return self.target.forms.aliases(self.target.rules.key(term))

    def _settled(self, text: str, use_glossary: bool) -> tuple[list[Result], set[str]]:
        """The accepted translations, and the aliases of the rejected ones."""
        key = self.target.rules.key(text)
        aliases = self.decided.source.forms.aliases(key)
        accepted: dict[str, Result] = {}
        rejected: set[str] = set()
        for table in (self.decided, self.glossary) if use_glossary else (self.decided,):
            terms = [term for term in table.accepted(key, aliases) if rejected.isdisjoint(self.aliases(term))]
            for term in terms:
                accepted.setdefault(self.aliases(term)[0], self.result(term))
            rejected.update(alias for term in table.rejected(aliases) for alias in self.aliases(term))
        return list(accepted.values()), rejected.difference(accepted)
