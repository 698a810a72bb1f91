"""From the terms that a user typed for one concept to all the terms of its block."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from twinlex.answers import Result
from twinlex.boolean.blocks import BlockTerm, NoteCode, QueryNote, listing
from twinlex.boolean.words import cased_like, spellings
from twinlex.lang.abbreviations import short_form
from twinlex.lexicon.space import Space
from twinlex.model import Model
from twinlex.query.names import SURE, definitions
from twinlex.query.resolver import Match

# Confidences. `SURE` is enough for a term's best translation, but each further term must earn its false hits.
_FURTHER_TRANSLATION, _SYNONYM_BACK = 0.7, 0.85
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
            respelled = len({space.rules.standard(_key(one)).replace(" ", "") for one in (label, text)}) == 1
            as_typed = label.lower() != text.lower() and (reading.match == Match.EXACT or respelled)
            term = BlockTerm(text if as_typed else label, reading.language)
        if reading.match == Match.TYPO and reading.chance < SURE:
            self._note("did_you_mean", f'Searched for "{text}" as typed. Did you mean {term.term}?', text, [term])
            return BlockTerm(text)
        if term.term.lower() != text.lower():
            self._note("read_as", f'Read "{text}" as {term.term}.', text, [term])
        elif len(languages) > 1 and reading.match == Match.EXACT and understood.note:
            other = next(one for one in languages if one != term.language)
            self._note("other_language", understood.note, text, [BlockTerm(text, other)])
        return term

    def expanded(self, typed: Sequence[BlockTerm], context: Sequence[BlockTerm], excluded: bool) -> list[BlockTerm]:
        """The typed terms, then translations, synonyms, abbreviations, spellings. `context` chooses among meanings."""
        long_forms = {term: long for term in typed if (long := self._long_form(term))}
        terms = [*typed, *long_forms.values()]
        translations, synonyms = [], []
        for term in terms:
            own_synonyms = [one for one in terms if one != term]
            if found := self._of_one_meaning(term, own_synonyms, context):
                translations += found
                synonyms += self._synonyms(term, found)
            elif term not in long_forms and all(one.language in (term.language, None) for one in own_synonyms):
                translations += self._unsure_translation(term, excluded)
        terms += [*translations, *synonyms]
        abbreviations = [short for term in terms for short in self._abbreviations(term, excluded)]
        return distinct([*terms, *abbreviations, *(other for term in terms for other in self._spellings(term))])

    def sure_translations(self, term: BlockTerm, least: float = SURE) -> list[BlockTerm]:
        """In all its meanings."""
        return [_term(one) for one in self._candidates(term) if (one.confidence or 0) >= least]

    def _of_one_meaning(
        self, term: BlockTerm, own_synonyms: Sequence[BlockTerm], context: Sequence[BlockTerm]
    ) -> list[BlockTerm]:
        """Spannung is stress beside Riss, and voltage beside Batterie. What the user accepted is always taken."""
        sure = {_term(one): one for one in self._candidates(term) if (one.confidence or 0) >= SURE}
        if not sure or term.language is None:
            return []
        known = self.model.engine.sides[term.language].known
        accepted = [_term(one) for one in known.accepted(term.term, use_glossary=False)]
        strong = [one for one, result in sure.items() if (result.confidence or 0) >= _FURTHER_TRANSLATION]
        chosen = [one for one in sure if one in own_synonyms]
        hints = own_synonyms or context
        leader = max(
            chosen or accepted or strong or sure, key=lambda one: sum(self._cosine(one, hint) or 0 for hint in hints)
        )
        others = [one for one in sure if (self._cosine(one, leader) or 1) < _SAME_MEANING and one not in accepted]
        if others and not own_synonyms:
            meaning = f'Took "{term.term}" as {leader.term}, and not as {listing(others[:_MOST_NAMED])}.'
            text = f'{meaning} To choose, write "{term.term}, {others[0].term}".'
            self._note("other_meanings", text, term.term, others[:_MOST_NAMED])
        # The context chooses a meaning. Within that, the ranker's order stands.
        alike = [one for one in strong if one not in others]
        further = [one for one in alike[1:_MOST_TRANSLATIONS] if not _is_broader(one, alike[:1])]
        taken = distinct([*accepted, *(alike[:1] or [leader]), *further])
        if composed := [one for one in taken if one in sure and sure[one].composed]:
            text = f'Check {listing(composed)}: put together from the parts of "{term.term}", and never seen in a text.'
            self._note("unsure", text, term.term, composed)
        return taken

    def _unsure_translation(self, term: BlockTerm, excluded: bool) -> list[BlockTerm]:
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

    def _synonyms(self, term: BlockTerm, translations: Sequence[BlockTerm]) -> list[BlockTerm]:
        """Those that translate as the term does, and lie close to it too: stress and voltage share Spannung."""
        back = self.sure_translations(translations[0], _SYNONYM_BACK)
        keys = {_key(one.term) for one in translations}
        return [
            one
            for one in back
            if (self._cosine(one, term) or 0) >= _SYNONYM
            and not _is_broader(one, [term, *back])
            and any(_key(best.term) in keys for best in self.sure_translations(one)[:1])
            and one != term
        ][:_MOST_SYNONYMS]

    def _long_form(self, term: BlockTerm) -> BlockTerm | None:
        """The commonest. An abbreviation is often borrowed, so the other language may define it."""
        if not short_form(term.term):
            return None
        spaces = sorted(self.model.spaces, key=lambda space: space.language != term.language)
        return next((_term(one) for space in spaces for one in definitions(space, term.term, self.model.engine)), None)

    def _abbreviations(self, term: BlockTerm, excluded: bool) -> list[BlockTerm]:
        """Databases ignore letter case, so none that is also a word: AM, CAN.

        Two letters mean too many things to exclude them, and for one word they are a formula's symbol.
        """
        if term.language is None or short_form(term.term):
            return []

        def is_word(key: str, space: Space) -> bool:
            row = space.vocabulary.rows.get(key)
            return key in space.rules.stopwords or (row is not None and space.vocabulary.labels[row] == key)

        found = definitions(self.model.space(term.language), term.term, self.model.engine)
        shortest = 3 if excluded or " " not in term.term else 2
        return [
            _term(one)
            for one in found
            if len(one.term) >= shortest and not any(is_word(one.term.lower(), space) for space in self.model.spaces)
        ]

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


def _is_broader(term: BlockTerm, others: Sequence[BlockTerm]) -> bool:
    """Whether it is the mere head of another: Naht of Schweißnaht."""
    key = _key(term.term)
    return any(_key(one.term) != key and _key(one.term).endswith(key) for one in others)


def _key(term: str) -> str:
    """Databases ignore letter case, and read a hyphen as a space."""
    return term.lower().replace("-", " ")


def _term(result: Result) -> BlockTerm:
    return BlockTerm(result.term, result.language)
