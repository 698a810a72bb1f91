"""The other names of one typed term: its translations, and its abbreviations or long forms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from twinlex.answers import Result
from twinlex.lang.abbreviations import short_form
from twinlex.lexicon.space import Space
from twinlex.query.activation import associations_of
from twinlex.query.engine import QueryEngine
from twinlex.query.lookup import translate
from twinlex.query.resolver import Match

SURE = 0.5
"""The confidence from which a translation names the same thing."""
_SURE_IF_COMPOSED = 0.7
_TRANSLATIONS = 3
_PULL_THROUGH_PARTS = 0.3
_MOST_DEFINITIONS = 2
_RIVAL_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Names:
    text: str
    language: str
    translations: Sequence[Result]
    """Best first, under the user's decisions."""
    defined: Sequence[Result]
    """The abbreviations or long forms of the term, and of its sure translations."""

    @classmethod
    def of(cls, engine: QueryEngine, text: str, language: str) -> Self:
        side = engine.sides[language]
        if side.resolver.space.analysis is None:
            return cls(text, language, engine.known(text, language, []), ())
        (answer,) = translate(engine, [text], [language], _TRANSLATIONS)
        defined = definitions(side.resolver.space, text, engine)
        translations = [result for result in answer if result.score > 0 and not result.term.endswith("-")]
        for result in translations:
            if _is_sure(result):
                found = definitions(side.known.target.space, result.term, engine)
                defined += [one for one in found if not side.known.rejects(text, one.term)]
        return cls(text, language, translations, defined)

    @property
    def sure(self) -> list[Result]:
        return [*filter(_is_sure, self.translations), *self.defined]

    def translated_rows(self, engine: QueryEngine) -> list[tuple[int, float]]:
        """With how much each pulls. A translation that the corpus lacks pulls through its parts."""
        resolver, found = engine.sides[self.language].known.target, []
        for place, result in enumerate(self.translations if resolver.space.analysis else ()):
            if target := resolver.read(result.term, Match.PARTS):
                weight = (
                    result.score / (1 + place) ** 2 if target.row is not None else _PULL_THROUGH_PARTS * result.score
                )
                found += [(row, weight) for row in target.rows]
        return found


def _is_sure(translation: Result) -> bool:
    return translation.score >= (_SURE_IF_COMPOSED if translation.composed else SURE)


def definitions(space: Space, text: str, engine: QueryEngine) -> list[Result]:
    """The long forms of an abbreviation, or the abbreviations of a term, in its own language."""
    if (associations := associations_of(space)) is None:
        return []
    key = space.forms.base(engine.parser.rules.key(text))
    row = space.vocabulary.rows.get(key)
    short = short_form(text) or short_form(text if row is None else space.vocabulary.labels[row])
    # Two letters beside one word are a formula's symbol: "voltage VT".
    forms = [form for form in associations.definitions(short or key) if " " in form.key or form.short[2:]]
    results = []
    for form in forms[:_MOST_DEFINITIONS]:
        label, other = (form.label, form.key) if short else (form.short, form.short.lower())
        # An abbreviation is another name for a term only if it seldom means something else.
        if form.documents >= _RIVAL_SHARE * associations.definitions(form.short)[0].documents:
            known = space.vocabulary.rows.get(other)
            result = Result(label, space.language, 1.0, form.documents) if known is None else space.result(known, 1.0)
            results.append(replace(result, term=label))
    return results
