"""The final candidates for a term's translation. Each generator offers some, and notes on them what it knows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from twinlex.arrays import Floats
from twinlex.lexicon.attributes import CLEAN, Attributes
from twinlex.lexicon.memory import remembered
from twinlex.lexicon.space import Space
from twinlex.ranker.composer import Composer, Composition

_COMPOSED, _COMPOSED_IF_ATTESTED = 10, 60
_LEAST_SHARE, _LEAST_CHANCE = 0.02, 0.003
"""Below these, no made-up translation of a tuning term is right."""
_WELL_KNOWN = 50
"""The count from which a word that the build did not cut is taken to have no parts."""


@dataclass(slots=True)
class Offer:
    key: str
    row: int | None
    label: str | None = None
    """As a list writes it."""
    learned: float = 0
    """The confidence that the ranking of the vocabulary gave it, and `place` its place there."""
    place: int | None = None
    evidence: int = 0
    lists: int = 0
    composition: Composition | None = None
    cognate: float = 0
    as_a_part: float = 0
    """How often it translates the term where that is a part of a compound."""


@dataclass(eq=False)
class Question:
    """A term to translate, and its offers so far."""

    key: str
    base: str
    """The key of the term in its base form."""
    row: int | None
    vector: Floats | None
    attributes: Attributes | None
    learned: list[tuple[int, float, int]]
    """The row, confidence and evidence of the best terms of the vocabulary."""
    offers: dict[str, Offer] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Supply:
    """What the generators draw on."""

    source: Space
    target: Space
    composer: Composer
    backward: Composer
    """For the other direction."""

    @cached_property
    def pmi(self) -> dict[str, dict[int, float]]:
        assert self.source.analysis is not None
        tables = {name: getattr(self.source.analysis.affinities, name) for name in ("suffixes", "word_classes")}
        return {name: dict(zip(one.keys.tolist(), one.values.tolist(), strict=True)) for name, one in tables.items()}

    def offer(self, question: Question, key: str) -> Offer:
        """One for all spellings of a term."""
        identity, row = self._identified(key)
        if (offer := question.offers.get(identity)) is None:
            offer = question.offers[identity] = Offer(key, row)
        elif offer.row is None and row is not None:
            offer.key, offer.row = key, row
        return offer

    @remembered
    def _identified(self, key: str) -> tuple[str, int | None]:
        forms = self.target.forms
        row = forms.row(key) if " " in key and forms.language.adjective_endings else forms.listed(key)
        identity = self.target.rules.standard(key if row is None else self.target.vocabulary.terms[row])
        if row is None or self.target.terms.attributes["noise"].item(row) < CLEAN:  # ENERGYSTORAGE is an identifier.
            return identity.replace("-", "").replace(" ", ""), row
        return " " + identity, row


def _learned(question: Question, supply: Supply) -> None:
    for place, (row, confidence, evidence) in enumerate(question.learned):
        offer = supply.offer(question, supply.target.vocabulary.terms[row])
        if offer.place is None:
            offer.learned, offer.place, offer.evidence = confidence, place, evidence


def _listed(question: Question, supply: Supply) -> None:
    assert supply.source.analysis is not None
    if term_base := supply.source.analysis.term_base:
        key, base = map(supply.source.rules.standard, (question.key, question.base))
        for label, lists in term_base.translations(key) or term_base.translations(base):
            offer = supply.offer(question, label.lower())
            is_base = offer.row is not None and label.lower() == supply.target.written(offer.row)
            offer.lists, offer.label = offer.lists | lists, label if is_base else offer.label or label


def _composed(question: Question, supply: Supply) -> None:
    simple = question.attributes is not None and not question.attributes["split_confidence"]
    if simple and question.row is not None and supply.source.vocabulary.counts[question.row] >= _WELL_KNOWN:
        return
    found = supply.composer.compose(question.key, _COMPOSED_IF_ATTESTED)
    least = max([_LEAST_CHANCE, *(_LEAST_SHARE * one.chance for one in found.values())])
    for place, (key, composition) in enumerate(found.items()):
        if (place < _COMPOSED and composition.chance >= least) or supply.composer.is_attested(key):
            offer = supply.offer(question, key)
            offer.composition = offer.composition or composition


def _as_a_part(question: Question, supply: Supply) -> None:
    for key, chance in supply.composer.as_a_part(question.base).items():
        if supply.composer.is_attested(key):
            offer = supply.offer(question, key)
            offer.as_a_part = max(offer.as_a_part, chance)


def _cognates(question: Question, supply: Supply) -> None:
    for key, chance in ({question.base: 0.0} | supply.composer.cognates.of(question.base)).items():
        if chance == 1 or (key == question.base and supply.composer.borrows) or supply.composer.is_attested(key):
            offer = supply.offer(question, key)
            offer.cognate = max(offer.cognate, chance)


GENERATORS: dict[str, Callable[[Question, Supply], None]] = {
    "learned": _learned,
    "listed": _listed,
    "composed": _composed,
    "as a part": _as_a_part,
    "cognates": _cognates,
}
