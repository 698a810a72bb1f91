"""Translations put together from those of a term's parts, to any depth."""

from collections import defaultdict
from functools import lru_cache
from heapq import nlargest
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from twinlex.lang import WordClass
from twinlex.lang.cuts import AGREES, Cut, bare, cuts, joined
from twinlex.lexicon.attributes import spelled_attributes
from twinlex.lexicon.formation import AGREEMENT, HEAD, JOINT, MODIFIER, WORD
from twinlex.lexicon.space import Space
from twinlex.lexicon.tables import pair_keys
from twinlex.ranker.cognates import Cognates

Chances = dict[str, float]

_REMEMBERED = 20_000
_DEEPEST = 3
_WAYS_OF_A_PART = 7
_LEAST_CHANCE = 0.02
_WORD_IS_WORTH = 15
"""A word's own translations count as much as so many tenths of a compound that has it."""
_TRUST_IN_LISTS, _TRUST_IN_GLOSSARY = 0.5, 0.8
_INNER_CUT, _INNER_CUT_OF_KNOWN = 0.7, 0.15
_COGNATE, _ATTESTED_COGNATE, _COPIED = 0.1, 0.6, 0.5
_LINKED, _WELL_KNOWN = 0.8, 0.8
_DERIVED, _ROOTS, _RELATIVES, _COUNT_MATTERS = 0.6, 3, 5, 0.3
_SAFE_LENGTH, _MISSING_LETTER = 5, 0.6
_LOAN = 0.03
_POSTPOSED, _UNUSUAL_FORM = 0.12, 0.2


class Composition(NamedTuple):
    chance: float
    """Summed over the ways to cut the term. The rest is of the likeliest way."""
    cut: Cut
    template: str
    head: str
    modifier_chance: float
    head_chance: float


class Composer:
    def __init__(self, source: Space, target: Space, cognates: Cognates) -> None:
        self._source, self._target, self._cognates = source, target, cognates
        self.borrows = target.rules.borrows_from == source.language
        self.words = lru_cache(_REMEMBERED)(self._words)
        self.heads = lru_cache(_REMEMBERED)(self._heads)
        self.modifiers = lru_cache(_REMEMBERED)(self._modifiers)
        self.counted = lru_cache(_REMEMBERED)(self._counted_chances)
        self._templates = lru_cache(_REMEMBERED)(self._templates_of)
        self._ending = lru_cache(_REMEMBERED)(self._ending_before)

    def compose(self, key: str, depth: int = _DEEPEST) -> dict[str, Composition]:
        found: dict[str, Composition] = {}
        best: Chances = {}
        for cut in cuts(key, self._source.rules, self._is_head):
            if not (modifiers := self.modifiers(cut.modifier, cut.closed, depth - 1)):
                continue
            # Short words fit into a longer one by chance.
            missing = sum(max(0, _SAFE_LENGTH - len(part)) for part in cut[:2]) if cut.closed else 0
            for head, head_chance in self.heads(cut.head, cut.closed, depth - 1).items():
                for template, modifier_chance in modifiers.items():
                    if term := joined(template, head, self._target.rules, self._ending):
                        chance = _MISSING_LETTER**missing * modifier_chance * head_chance
                        total = chance + (found[term].chance if term in found else 0)
                        if chance > best.get(term, 0):
                            best[term] = chance
                            found[term] = Composition(total, cut, template, head, modifier_chance, head_chance)
                        else:
                            found[term] = found[term]._replace(chance=total)
        return found

    def _counted_chances(self, role: str, part: str) -> Chances:
        """A part's translations as whole pairs and the lexicon have them, with modifiers bare."""
        counted = [(bare(term), count) for term, count in _entries(self._source, role + part)]
        return _smoothed(counted, self.words(part))

    def as_a_part(self, key: str) -> Chances:
        """How the term translates where it is a head, or a modifier that stands apart."""
        modifiers = _entries(self._source, MODIFIER + key)
        apart = [
            (template.removesuffix(" {}"), count)
            for template, count in modifiers
            if template.endswith(" {}") and AGREES not in template
        ]
        return _best(_smoothed(_entries(self._source, HEAD + key) + apart, {}))

    def is_attested(self, key: str) -> bool:
        """Whether the target language's text or lists have the term."""
        analysis = self._target.analysis
        assert analysis is not None and analysis.formation is not None
        listed = analysis.term_base is not None and analysis.term_base.translations(key)
        return bool(listed or self._target.forms.listed(key) is not None or analysis.formation.level(key.split(" ")))

    def _is_head(self, word: str) -> bool:
        forms, analysis = self._source.forms, self._source.analysis
        assert analysis is not None
        listed = analysis.term_base is not None and len(word) > 3 and analysis.term_base.translations(word)
        return bool(forms.part(word) or listed or _entries(self._source, HEAD + word) or forms.derived(word))

    def _words(self, key: str) -> Chances:
        """What the model, the lists and the glossary say of a whole term."""
        analysis, found = self._source.analysis, defaultdict(float)
        assert analysis is not None
        row = self._source.vocabulary.rows.get(key)
        if row is not None:
            table = analysis.translations
            for target, confidence in zip(table.rows[row].tolist(), table.confidence[row].tolist(), strict=True):
                if target >= 0:
                    found[self._target.written(target)] = confidence
        listed = analysis.term_base.translations(self._source.rules.standard(key)) if analysis.term_base else []
        votes = [(label.lower(), lists.bit_count()) for label, lists in listed]
        for entries, trust in ((votes, _TRUST_IN_LISTS), (_entries(self._source, WORD + key), _TRUST_IN_GLOSSARY)):
            total = sum(weight for _, weight in entries)
            for term, weight in entries:
                found[term] = found[term] * (1 + trust) + trust * weight / total
        return _normalised(found)

    def _heads(self, head: str, closed: bool, depth: int) -> Chances:
        counted, words = _entries(self._source, HEAD + head), self.words(head)
        if (base := self._source.forms.base(head)) != head:
            counted = counted + _entries(self._source, HEAD + base)
            words = _normalised(_summed(words, self.words(base)))
        found = _smoothed(counted, words)
        inner = {term: one.chance for term, one in self.compose(base, depth).items()} if depth else {}
        guessed = (
            _summed(self._derived(base), self._borrowed(base, may_be_name=not closed))
            if sum(found.values()) < _WELL_KNOWN
            else {}
        )
        return self._completed(found, inner, guessed)

    def _modifiers(self, modifier: str, closed: bool, depth: int) -> Chances:
        language, forms = self._source.rules, self._source.forms
        lemmas = {modifier: 1.0, forms.base(modifier): _LINKED} if not closed else {}
        for added, dropped in language.links if closed or language.closes_compounds else ():
            lemma = modifier.removesuffix(added) + dropped
            if modifier.endswith(added) and (len(lemma) > 3 or forms.part(lemma)):
                lemmas.setdefault(lemma, _LINKED if added or dropped else 1.0)
        words = _normalised(_summed(*(_scaled(self.words(lemma), weight) for lemma, weight in lemmas.items())))
        found = _smoothed(_entries(self._source, MODIFIER + modifier), self._as_templates(words))
        known = sum(found.values())
        inner: Chances = {}
        for lemma, weight in lemmas.items() if depth else ():  # An inner cut may hide behind linking letters.
            if modifier.startswith(lemma) and (lemma == modifier or known < _WELL_KNOWN):
                inner |= {term: one.chance * weight for term, one in self.compose(lemma, depth).items()}
        guessed = self._borrowed(modifier, may_be_name=not closed) if known < _WELL_KNOWN else {}
        if known < _WELL_KNOWN and len(modifier) > 3:
            guessed = _summed(guessed, self._derived(modifier))
        templates = self._completed(found, self._as_templates(_best(inner)), self._as_templates(guessed))
        if self.borrows and not closed:  # Second-Life-Batterie
            loan = modifier.replace(" ", "-") + "-{}"
            templates[loan] = templates.get(loan, 0) + _LOAN
        return templates

    def _completed(self, found: Chances, inner: Chances, guessed: Chances) -> Chances:
        """What is not known of a part is filled in from its own parts, or from its relatives and spelling."""
        unknown = max(0.0, 1 - sum(found.values()))
        inner = _scaled(inner, _INNER_CUT_OF_KNOWN + _INNER_CUT * unknown)
        return _best(_summed(found, inner, _scaled(guessed, unknown * max(0.0, 1 - sum(inner.values())))))

    def _derived(self, word: str) -> Chances:
        """The relatives of what the word's relatives translate to, as far as their suffixes go with its own."""
        source, target = self._source.analysis, self._target.analysis
        assert source is not None and target is not None
        ours = spelled_attributes([word], [None], self._source.rules, {})
        rows = target.index.by_root.first(source.affinities.roots.partners.first(ours["root"], _ROOTS, 0), _RELATIVES)
        if not len(rows := rows[rows >= 0]):
            return {}
        theirs = target.attributes[rows]
        affinity = source.affinities.roots[pair_keys(ours["root"], theirs["root"])].astype(np.float32)
        fit = np.exp(source.affinities.suffixes[pair_keys(ours["suffix"], theirs["suffix"])], dtype=np.float32)
        odds = affinity * fit * (1 + self._target.vocabulary.counts[rows]) ** _COUNT_MATTERS
        chances = _DERIVED * np.sqrt(affinity.max()) * odds / odds.sum()
        return dict(zip(map(self._target.written, rows.tolist()), chances.tolist(), strict=True))

    def _borrowed(self, word: str, *, may_be_name: bool) -> Chances:
        """A loan word is rewritten. A word that stands apart may be a name, and stay as it is."""
        found = {
            spelling: chance * (_ATTESTED_COGNATE if self.is_attested(spelling) else _COGNATE * (chance == 1))
            for spelling, chance in self._cognates.of(word).items()
        }
        if may_be_name and " " not in word and "-" not in word:
            attested = self.is_attested(word) or not word.isalpha()
            row = self._source.vocabulary.rows.get(word)
            name = row is not None and self._source.vocabulary.labels[row][0].isupper()
            found[word] = _COPIED if attested else _COGNATE * (name or len(word) < _SAFE_LENGTH)
        return {term: chance for term, chance in found.items() if chance}

    def _as_templates(self, words: Chances) -> Chances:
        return _summed(*(_scaled(self._templates(word), chance) for word, chance in words.items() if chance))

    def _templates_of(self, word: str) -> Chances:
        """The ways in which a word of the target language stands as a modifier."""
        space, language = self._target, self._target.rules
        row = space.vocabulary.rows.get(word)
        # A new compound is of its head's class: anodenfrei, unbeschichtet.
        tails = (space.vocabulary.rows.get(word[cut:]) for cut in range(2, len(word) - 3) if language.closes_compounds)
        head = next((one for one in tails if one is not None), None) if row is None else row
        word_class = WordClass.UNKNOWN if head is None else space.terms.attributes["word_class"].item(head)
        if not language.closes_compounds:
            if f" {language.genitive} " in word:
                return {}
            postposed = language.genitive and word_class != WordClass.OTHER
            return {f"{word} {{}}": 1 - _POSTPOSED} | (
                {f"{{}} {language.genitive} {word}": _POSTPOSED} if postposed else {}
            )
        if " " in word or not word[-1].isalnum():
            return {}
        if row is not None and (space.vocabulary.labels[row].isupper() or self._is_name(word)):
            return {f"{word}-{{}}": 1.0}
        if word_class in (WordClass.OTHER, WordClass.MIXED) or (row is None and language.looks_adjectival(word)):
            return {f"{word.removesuffix('e')}{AGREES} {{}}": 1 - _UNUSUAL_FORM, f"{word}{{}}": _UNUSUAL_FORM}
        return {f"{joint}{{}}": chance for joint, chance in self._joints(word, word_class).items()}

    def _is_name(self, word: str) -> bool:
        """Where nouns have no capital, a capital marks a name: Bragg grating, and so Bragg-Gitter."""
        row = None if self._source.rules.capitalises_nouns else self._source.vocabulary.rows.get(word)
        return row is not None and self._source.vocabulary.labels[row].istitle()

    def _joints(self, word: str, word_class: int) -> Chances:
        """By the word's known compounds, or else by those of its head, or else by its ending."""
        language = self._target.rules
        usual = word.removesuffix(language.infinitive_ending) if word_class == WordClass.VERB else language.joint(word)
        for cut in (0, *range(3, len(word) - 3)):
            if counted := _entries(self._target, JOINT + word[cut:]):
                return _smoothed(
                    [(word[:cut] + joint, count) for joint, count in counted], {usual: 1 / _WORD_IS_WORTH}, 1
                )
        return {usual: 1.0}

    def _ending_before(self, noun: str) -> str:
        """A compound has the gender of its head."""
        assert self._target.analysis is not None and self._target.analysis.formation is not None
        told = (self._target.analysis.formation.parts.get(AGREEMENT + noun[cut:]) for cut in range(len(noun) - 2))
        return self._target.rules.agreement(noun) or next(filter(None, told), "e")


def _entries(space: Space, key: str) -> list[Any]:
    """From the model's own table of parts, and from that of its term base."""
    analysis = space.analysis
    assert analysis is not None and analysis.formation is not None
    own = analysis.formation.parts.get(key) or []
    return own + (analysis.term_base.parts.get(key) or []) if analysis.term_base else own


def _smoothed(counted: list[Any], prior: Chances, worth: float = _WORD_IS_WORTH) -> Chances:
    total = worth + sum(count for _, count in counted)
    found = defaultdict(float, _scaled(prior, worth / total))
    for term, count in counted:
        found[term] += count / total
    return found


def _summed(*tables: Chances) -> Chances:
    found: Chances = defaultdict(float)
    for table in tables:
        for term, chance in table.items():
            found[term] += chance
    return found


def _scaled(chances: Chances, factor: float) -> Chances:
    return {term: chance * factor for term, chance in chances.items()}


def _normalised(chances: Chances) -> Chances:
    """So that they add up to 1 at most."""
    return _scaled(chances, 1 / max(1.0, sum(chances.values())))


def _best(chances: Chances) -> Chances:
    best = nlargest(_WAYS_OF_A_PART, chances.items(), key=itemgetter(1))
    return {term: chance for term, chance in best if chance >= _LEAST_CHANCE * best[0][1] and chance > _LEAST_CHANCE**2}
