"""A model's translations as its user has corrected them. Decisions count at once, before any new build."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from twinlex.answers import Answer, Result
from twinlex.evaluation.neighbourhood import Term, count_of
from twinlex.glossary.decisions import Decisions, spelling
from twinlex.model import Model
from twinlex.web.terms import untagged

Verdicts = dict[Term, bool]
"""For each translation that was decided on, whether it was accepted."""


class Reviewed:
    def __init__(self, model: Model, decisions: Decisions) -> None:
        self.model, self.decisions = model, decisions
        self._current: tuple[Hashable, Model] = (), model

    def current(self) -> Model:
        """The model with the decisions in its glossary, which steers its suggestions."""
        if (revision := self.decisions.revision()) != self._current[0]:
            decided, own = self.decisions.glossary(self.model.languages), self.model.glossary
            self._current = revision, replace(self.model, glossary=decided if own is None else own + decided)
        return self._current[1]

    def translate(
        self, terms: Sequence[str], *, source: str | None = None, to: str | None = None, k: int = 10
    ) -> list[Answer]:
        """Accepted translations come first and rejected ones not at all, even in a model that uses no glossary."""
        spellings = [untagged(self.model, term)[0] for term in terms]
        decided = self._decided(spellings)
        most_rejected = max((sum(not accepted for accepted in one.values()) for one in decided.values()), default=0)
        answers = self.current().translate_many(terms, source=source, to=to, k=k + most_rejected)
        corrected = []
        for term, answer in zip(spellings, answers, strict=True):
            # A user may translate a word that the model does not know.
            languages = [answer.language] if answer.language else [one for one in self.model.languages if one != to]
            keys = (_key(term, language) for language in languages)
            if key := next((key for key in keys if key in decided), None):
                answer = replace(self._corrected(answer, decided[key]), language=key.language)
            corrected.append(replace(answer, results=answer.results[:k]))
        return corrected

    def _decided(self, terms: Sequence[str]) -> dict[Term, Verdicts]:
        decided: dict[Term, Verdicts] = defaultdict(dict)
        for decision in self.decisions.read(self.model.languages, about=terms):
            pair = [Term(text, language) for language, text in decision.terms.items()]
            for term, translation in (pair, pair[::-1]):
                decided[_key(term.text, term.language)][translation] = decision.accepted
        return decided

    def _corrected(self, answer: Answer, verdicts: Verdicts) -> Answer:
        offered = {_key(result.term, result.language): result for result in answer}
        accepted = []
        for term, verdict in verdicts.items():
            result = offered.pop(_key(term.text, term.language), None)
            if verdict:
                result = result or Result(term.text, term.language, 1.0, count_of(self.model, term))
                accepted.append(replace(result, glossary=True))
        if accepted and not answer.results:
            answer = replace(answer, note=None, did_you_mean=())
        return replace(answer, results=(*accepted, *offered.values()))


def _key(text: str, language: str) -> Term:
    return Term(spelling(text), language)
