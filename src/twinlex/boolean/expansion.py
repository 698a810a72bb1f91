"""From the terms that a user typed for one concept to all the terms of its block."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from twinlex.answers import Result
from twinlex.boolean.blocks import BlockTerm, NoteCode, QueryNote, listing
from twinlex.boolean.words import cased_like, spellings
from twinlex.model import Model
from twinlex.query.resolver import Match

LIKELY = 0.5
"""The confidence from which a translation that nobody has checked may stand in for its term."""
_WORTH_A_TRY = 0.3
"""From here, the best translation is taken with a warning rather than leaving its language out."""
_WORTH_NAMING = 0.1
_CANDIDATES = 8
_MOST_TRANSLATIONS, _MOST_SYNONYMS, _MOST_NAMED = 4, 3, 3
# Cosines. Two meanings of one word, such as stress and voltage, lie at about 0.25, and synonyms at about 0.7.
_SAME_MEANING, _SYNONYM = 0.5, 0.6


@dataclass(frozen=True, eq=False)
class Expander:
    """Gathers its `notes` as it is asked."""

    model: Model
    notes: list[QueryNote] = field(default_factory=list)

    def read(self, typed: str) -> BlockTerm:
        """In its base form and right spelling. Between quotation marks, or before a star, it stays as typed."""
        text, languages = self.model.parser.scope(typed, self.model.languages)
        literal = text.strip('"„“”')
        if " " in literal and not self.model.engine.listed(literal, languages):
            languages = [self.model.parser.language(literal, languages)]
        understood = self.model.engine.term(literal.rstrip("*"), languages)
        if understood is None:
            named = languages if len(languages) == 1 else list(self.model.engine.listed(literal, languages))
            return BlockTerm(literal, named[0] if named else None)
        reading = understood.reading
        space = self.model.space(reading.language)
        if literal != text or text.endswith("*"):
            return BlockTerm(literal, reading.language)
        if reading.row is None:
            base = cased_like(text, space.forms.base(text.lower())) if text.isalpha() else text
            term = BlockTerm(base, reading.language)
        else:
            label = space.vocabulary.labels[reading.row]
            as_typed = label.lower() != text.lower() and (reading.match == Match.EXACT or _key(label) == _key(text))
            term = BlockTerm(text if as_typed else label, reading.language)
        if reading.match == Match.TYPO and reading.chance < LIKELY:
            self._note("did_you_mean", f'Searched for "{text}" as typed. Did you mean {term.term}?', text, [term])
            return BlockTerm(text)
        if term.term.lower() != text.lower():
            self._note("read_as", f'Read "{text}" as {term.term}.', text, [term])
        elif len(languages) > 1 and reading.match == Match.EXACT and understood.note:
            other = next(one for one in languages if one != term.language)
            self._note("other_language", understood.note, text, [BlockTerm(text, other)])
        return term

    def expanded(self, typed: Sequence[BlockTerm], context: Sequence[BlockTerm], excluded: bool) -> list[BlockTerm]:
        """The typed terms, then their translations, synonyms and spellings. `context` decides between meanings."""
        translations, synonyms = [], []
        for term in typed:
            found = self._translations(term, [one for one in typed if one != term], context, excluded)
            translations += found
            synonyms += self._synonyms(term, found)
        terms = [*typed, *translations, *synonyms]
        return distinct([*terms, *(other for term in terms for other in self._spellings(term))])

    def sure_translations(self, term: BlockTerm) -> list[BlockTerm]:
        """In all its meanings."""
        return [_term(one) for one in self._candidates(term) if one.glossary or (one.confidence or 0) >= LIKELY]

    def _translations(
        self, term: BlockTerm, own_synonyms: Sequence[BlockTerm], context: Sequence[BlockTerm], excluded: bool
    ) -> list[BlockTerm]:
        if sure := self.sure_translations(term):
            return self._of_one_meaning(term, sure, own_synonyms, context)
        if any(one.language not in (term.language, None) for one in own_synonyms):
            return []
        doubtful = [one for one in self._candidates(term) if one.confidence is None or one.confidence >= _WORTH_NAMING]
        # A wrong term in an excluded block would hide documents unseen.
        if doubtful and not excluded and (doubtful[0].confidence or _WORTH_A_TRY) >= _WORTH_A_TRY:
            best = _term(doubtful[0])
            self._note("unsure", f'Check {best.term}: it is an unsure translation of "{term.term}".', term.term, [best])
            return [best]
        named = [_term(one) for one in doubtful[:_MOST_NAMED]]
        hint = f" Perhaps: {listing(named)}." if named else ""
        text = f'No sure translation of "{term.term}". Add your own after a comma.{hint}'
        self._note("untranslated", text, term.term, named)
        return []

    def _of_one_meaning(
        self, term: BlockTerm, sure: list[BlockTerm], own_synonyms: Sequence[BlockTerm], context: Sequence[BlockTerm]
    ) -> list[BlockTerm]:
        """Spannung is stress beside Riss, and voltage beside Batterie. What the user accepted is always taken."""
        assert term.language is not None
        known = self.model.engine.sides[term.language].known
        accepted = [_term(one) for one in known.accepted(term.term, use_glossary=False)]
        hints = own_synonyms or context
        leader = max(accepted or sure, key=lambda one: sum(self._cosine(one, hint) or 0 for hint in hints))
        alike = [one for one in sure if (cosine := self._cosine(one, leader)) is None or cosine >= _SAME_MEANING]
        taken = distinct([leader, *accepted, *alike[:_MOST_TRANSLATIONS]])
        others = [one for one in sure if one not in (*alike, *accepted)][:_MOST_NAMED]
        if others and not own_synonyms:
            meaning = f'Took "{term.term}" as {leader.term}, and not as {listing(others)}.'
            text = f'{meaning} To choose, write "{term.term}, {others[0].term}".'
            self._note("other_meanings", text, term.term, others)
        return taken

    def _synonyms(self, term: BlockTerm, translations: Sequence[BlockTerm]) -> list[BlockTerm]:
        """A shared translation is not enough: stress and voltage share Spannung."""
        back = distinct([one for translation in translations for one in self.sure_translations(translation)])
        return [one for one in back if one != term and (self._cosine(one, term) or 0) >= _SYNONYM][:_MOST_SYNONYMS]

    def _spellings(self, term: BlockTerm) -> Iterator[BlockTerm]:
        if term.language and not term.term.endswith("*"):
            yield from (
                BlockTerm(one, term.language) for one in spellings(term.term, self.model.space(term.language).forms)
            )

    def _candidates(self, term: BlockTerm) -> Sequence[Result]:
        if term.language is None:
            return ()
        text = term.term.rstrip("*")
        ranked = self.model.translate(text, source=term.language, k=_CANDIDATES)
        # A model of the study's methods translates without its glossary.
        return self.model.engine.sides[term.language].known.applied(text, list(ranked))

    def _cosine(self, first: BlockTerm, second: BlockTerm) -> float | None:
        one, other = (
            self.model.vector(term.term, term.language) if term.language else None for term in (first, second)
        )
        return None if one is None or other is None else float(one @ other)

    def _note(self, code: NoteCode, text: str, about: str, terms: Sequence[BlockTerm]) -> None:
        self.notes.append(QueryNote(code, text, about, tuple(terms)))


def distinct(terms: Sequence[BlockTerm]) -> list[BlockTerm]:
    first: dict[tuple[str, str | None], BlockTerm] = {}
    for one in terms:
        first.setdefault((_key(one.term), one.language), one)
    return list(first.values())


def _key(term: str) -> str:
    """Databases ignore letter case, and read a hyphen as a space."""
    return term.lower().replace("-", " ")


def _term(result: Result) -> BlockTerm:
    return BlockTerm(result.term, result.language)
