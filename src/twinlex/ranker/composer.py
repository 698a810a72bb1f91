"""Translations put together from those of a term's parts, to any depth."""

from collections.abc import Callable
from functools import cached_property
from math import exp, sqrt
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from twinlex.lang import WordClass
from twinlex.lang.cuts import AGREES, Cut, bare, cuts, joined
from twinlex.lexicon.attributes import root_and_suffix
from twinlex.lexicon.formation import HEAD, JOINT, MODIFIER, WORD
from twinlex.lexicon.memory import remembered
from twinlex.lexicon.space import Space
from twinlex.ranker.cognates import Cognates

Chances = dict[str, float]
_Key = TypeVar("_Key")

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
    """From one language to the other."""

    def __init__(self, source: Space, target: Space) -> None:
        self.source, self.target = source, target
        self.borrows = target.rules.borrows_from == source.language

    @cached_property
    def cognates(self) -> Cognates:
        assert self.source.analysis is not None and self.source.analysis.reranker is not None
        return Cognates(self.source.analysis.reranker.cognates)

    def compose(self, key: str, count: int) -> dict[str, Composition]:
        """The likeliest first."""
        chances, ways = self._composed(key, _DEEPEST)
        return {term: Composition(chance, *ways[term][1:]) for term, chance in _likeliest(chances, count)}

    def _composed(self, key: str, depth: int) -> tuple[Chances, dict[str, tuple[float, Cut, str, str, float, float]]]:
        """Each term's chance, and its likeliest way in the order of a `Composition`."""
        chances: Chances = {}
        ways: dict[str, tuple[float, Cut, str, str, float, float]] = {}
        language, ending = self.target.rules, self._ending_before
        found, is_firm = self._cuts(key)
        depth = 1 if is_firm else depth
        for cut in found:
            closed = cut.closed
            if not (modifiers := self.modifiers(cut.modifier, closed, depth - 1)):
                continue
            # Short words fit into a longer one by chance.
            fit = _MISSING_LETTER ** sum(max(0, _SAFE_LENGTH - len(part)) for part in cut[:2]) if closed else 1
            for head, head_chance in self.heads(cut.head, closed, depth - 1).items():
                for template, modifier_chance in modifiers.items():
                    if term := joined(template, head, language, ending):
                        chance = fit * modifier_chance * head_chance
                        chances[term] = chances.get(term, 0) + chance
                        if term not in ways or chance > ways[term][0]:
                            ways[term] = chance, cut, template, head, modifier_chance, head_chance
        return chances, ways

    @remembered
    def _cuts(self, key: str) -> tuple[list[Cut], bool]:
        """And whether one has two well-known parts. Then only known parts count, and they are not cut again.

        Else Gleichstrom|leistungsschalter would get "power switch" by three ways, and "circuit breaker" by one.
        """
        known = {cut: self._knowledge(cut) for cut in cuts(key, self.source.rules, self._is_head)}
        is_firm = max(known.values(), default=0) >= _WELL_KNOWN
        return [cut for cut in known if known[cut] or not is_firm], is_firm

    def _knowledge(self, cut: Cut) -> float:
        """From 0 to 1: how well the lesser known of its parts is known as a whole."""
        modifier = sum(self._known_modifiers(cut.modifier, cut.closed)[1].values())
        return modifier and min(modifier, sum(self._known_heads(cut.head).values()))

    @remembered
    def chance_of_part(self, role: str, part: str, translation: str) -> float:
        """By whole pairs and the lexicon. The translation may have another ending, as modifiers do."""
        counted = [(bare(term), count) for term, count in _entries(self.source, role + part)]
        start, longest = translation[:-1], len(translation) + 2
        found = _smoothed(counted, self.words(part))
        return sum([chance for term, chance in found.items() if term.startswith(start) and len(term) <= longest])

    def as_a_part(self, key: str) -> Chances:
        """How the term translates where it is a head, or a modifier that stands apart."""
        modifiers = _entries(self.source, MODIFIER + key)
        apart = [
            (template.removesuffix(" {}"), count)
            for template, count in modifiers
            if template.endswith(" {}") and AGREES not in template
        ]
        return _best(_smoothed(_entries(self.source, HEAD + key) + apart, {}))

    def is_attested(self, key: str) -> bool:
        """Whether the target language's text or lists have the term."""
        analysis = self.target.analysis
        assert analysis is not None and analysis.formation is not None
        listed = analysis.term_base is not None and analysis.term_base.translations(key)
        return bool(listed or self.target.forms.listed(key) is not None or analysis.formation.level(key.split(" ")))

    @remembered
    def _is_head(self, word: str) -> bool:
        forms, analysis = self.source.forms, self.source.analysis
        assert analysis is not None
        listed = analysis.term_base is not None and len(word) > 3 and analysis.term_base.translations(word)
        return bool(forms.part(word) or listed or _entries(self.source, HEAD + word) or forms.derived(word))

    @remembered
    def words(self, key: str) -> Chances:
        """What the model, the lists and the glossary say of a whole term."""
        analysis, found = self.source.analysis, Chances()
        assert analysis is not None
        row = self.source.vocabulary.rows.get(key)
        if row is not None:
            table = analysis.translations
            for target, confidence in zip(table.rows[row].tolist(), table.confidence[row].tolist(), strict=True):
                if target >= 0:
                    found[self.target.written(target)] = confidence
        listed = analysis.term_base.translations(self.source.rules.standard(key)) if analysis.term_base else []
        votes = [(label.lower(), lists.bit_count()) for label, lists in listed]
        for entries, trust in ((votes, _TRUST_IN_LISTS), (_entries(self.source, WORD + key), _TRUST_IN_GLOSSARY)):
            total = sum(weight for _, weight in entries)
            for term, weight in entries:
                found[term] = found.get(term, 0) * (1 + trust) + trust * weight / total
        return _normalised(found)

    @remembered
    def _known_heads(self, head: str) -> Chances:
        counted, words = _entries(self.source, HEAD + head), self.words(head)
        if (base := self.source.forms.base(head)) != head:
            counted = counted + _entries(self.source, HEAD + base)
            words = _normalised(_summed(words, self.words(base)))
        return _smoothed(counted, words)

    @remembered
    def heads(self, head: str, closed: bool, depth: int) -> Chances:
        found, base = self._known_heads(head), self.source.forms.base(head)
        inner = self._composed(base, depth)[0] if depth else {}
        guessed = (
            _summed(self._derived(base), self._borrowed(base, may_be_name=not closed))
            if sum(found.values()) < _WELL_KNOWN
            else {}
        )
        return self._completed(found, inner, guessed)

    @remembered
    def modifiers(self, modifier: str, closed: bool, depth: int) -> Chances:
        lemmas, found = self._known_modifiers(modifier, closed)
        known = sum(found.values())
        inner: Chances = {}
        for lemma, weight in lemmas.items() if depth else ():  # An inner cut may hide behind linking letters.
            if modifier.startswith(lemma) and (lemma == modifier or known < _WELL_KNOWN):
                inner |= _scaled(self._composed(lemma, depth)[0], weight)
        guessed = self._borrowed(modifier, may_be_name=not closed) if known < _WELL_KNOWN else {}
        if known < _WELL_KNOWN and len(modifier) > 3:
            guessed = _summed(guessed, self._derived(modifier))
        templates = self._completed(found, self._as_templates(_best(inner)), self._as_templates(guessed))
        if self.borrows and not closed:  # Second-Life-Batterie
            loan = modifier.replace(" ", "-") + "-{}"
            templates[loan] = templates.get(loan, 0) + _LOAN
        return templates

    @remembered
    def _known_modifiers(self, modifier: str, closed: bool) -> tuple[Chances, Chances]:
        """The words that it may be, and its templates as whole pairs and the lexicon have them."""
        language, forms = self.source.rules, self.source.forms
        lemmas = {modifier: 1.0, forms.base(modifier): _LINKED} if not closed else {}
        for added, dropped in language.links if closed or language.closes_compounds else ():
            if modifier.endswith(added):
                lemma = modifier.removesuffix(added) + dropped
                if len(lemma) > 3 or forms.part(lemma):
                    lemmas.setdefault(lemma, _LINKED if added or dropped else 1.0)
        words = _normalised(_mixed(lemmas, self.words))
        counted = [entry for entry in _entries(self.source, MODIFIER + modifier) if self._can_agree(entry[0])]
        return lemmas, _smoothed(counted, self._as_templates(words))

    def _can_agree(self, template: str) -> bool:
        """A borrowed word only looks declined: "Green IT" does not make "gre" an adjective."""
        stem, agrees, _ = template.partition(AGREES)
        return (
            not agrees
            or len(stem) > _SAFE_LENGTH
            or self.is_attested(stem)
            or self.is_attested(stem + self._ending_before(""))
        )

    def _completed(self, found: Chances, inner: Chances, guessed: Chances) -> Chances:
        """What is not known of a part is filled in from its own parts, or from its relatives and spelling."""
        if not inner and not guessed:
            return _best(found)
        unknown = max(0.0, 1 - sum(found.values()))
        inner = _scaled(inner, _INNER_CUT_OF_KNOWN + _INNER_CUT * unknown)
        return _best(_summed(found, inner, _scaled(guessed, unknown * max(0.0, 1 - sum(inner.values())))))

    @remembered
    def _derived(self, word: str) -> Chances:
        """The relatives of what the word's relatives translate to, as far as their suffixes go with its own."""
        source, target = self.source.analysis, self.target.analysis
        assert source is not None and target is not None
        root, suffix = root_and_suffix(word, self.source.rules)
        if not (roots := _likeliest(source.affinities.roots.of_left(root), _ROOTS)):
            return {}
        suffixes, odds, closest = self._suffixes(suffix), Chances(), 0.0
        for theirs, affinity in roots:
            for row in target.index.by_root.of_key(theirs, _RELATIVES):
                fit = exp(suffixes.get(target.attributes["suffix"].item(row), 0))
                commonness = (1 + self.target.vocabulary.counts.item(row)) ** _COUNT_MATTERS
                odds[self.target.written(row)], closest = affinity * fit * commonness, max(closest, affinity)
        return _scaled(odds, _DERIVED * sqrt(closest) / sum(odds.values())) if odds else {}

    @remembered
    def _suffixes(self, suffix: int) -> dict[int, float]:
        assert self.source.analysis is not None
        return self.source.analysis.affinities.suffixes.of_left(suffix)

    def _borrowed(self, word: str, *, may_be_name: bool) -> Chances:
        """A loan word is rewritten. A word that stands apart may be a name, and stay as it is."""
        found = {
            spelling: chance * (_ATTESTED_COGNATE if self.is_attested(spelling) else _COGNATE * (chance == 1))
            for spelling, chance in self.cognates.of(word).items()
        }
        if may_be_name and " " not in word and "-" not in word:
            attested = self.is_attested(word) or not word.isalpha()
            row = self.source.vocabulary.rows.get(word)
            name = row is not None and self.source.vocabulary.labels[row][0].isupper()
            found[word] = _COPIED if attested else _COGNATE * (name or len(word) < _SAFE_LENGTH)
        return {term: chance for term, chance in found.items() if chance}

    def _as_templates(self, words: Chances) -> Chances:
        return _mixed(words, self._templates_of)

    @remembered
    def _templates_of(self, word: str) -> Chances:
        """The ways in which a word of the target language stands as a modifier."""
        space, language = self.target, self.target.rules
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
        row = None if self.source.rules.capitalises_nouns else self.source.vocabulary.rows.get(word)
        return row is not None and self.source.vocabulary.labels[row].istitle()

    def _joints(self, word: str, word_class: int) -> Chances:
        """By the word's known compounds, or else by those of its head, or else by its ending."""
        language = self.target.rules
        usual = word.removesuffix(language.infinitive_ending) if word_class == WordClass.VERB else language.joint(word)
        for cut in (0, *range(3, len(word) - 3)):
            if counted := _entries(self.target, JOINT + word[cut:]):
                return _smoothed(
                    [(word[:cut] + joint, count) for joint, count in counted], {usual: 1 / _WORD_IS_WORTH}, 1
                )
        return {usual: 1.0}

    @remembered
    def _ending_before(self, noun: str) -> str:
        usual = (ending for ending, _ in self.target.rules.adjective_endings)
        return self.target.ending_before(noun) or next(usual, "")


def _entries(space: Space, key: str) -> list[Any]:
    """From the model's own table of parts, and from that of its term base."""
    analysis = space.analysis
    assert analysis is not None and analysis.formation is not None
    own = analysis.formation.parts.get(key) or []
    return own + (analysis.term_base.parts.get(key) or []) if analysis.term_base else own


def _smoothed(counted: list[Any], prior: Chances, worth: float = _WORD_IS_WORTH) -> Chances:
    if not counted:
        return prior
    total = worth + sum([count for _, count in counted])
    found = _scaled(prior, worth / total)
    for term, count in counted:
        found[term] = found.get(term, 0) + count / total
    return found


def _summed(first: Chances, *others: Chances) -> Chances:
    found = first.copy()
    for table in others:
        for term, chance in table.items():
            found[term] = found.get(term, 0) + chance
    return found


def _mixed(weights: Chances, table_of: Callable[[str], Chances]) -> Chances:
    """The weighted sum of each key's table."""
    found: Chances = {}
    for key, weight in weights.items():
        for term, chance in table_of(key).items() if weight else ():
            found[term] = found.get(term, 0) + chance * weight
    return found


def _scaled(chances: Chances, factor: float) -> Chances:
    return {term: chance * factor for term, chance in chances.items()}


def _normalised(chances: Chances) -> Chances:
    """So that they add up to 1 at most."""
    total = sum(chances.values())
    return _scaled(chances, 1 / total) if total > 1 else chances


def _likeliest(chances: dict[_Key, float], count: int) -> list[tuple[_Key, float]]:
    return sorted(chances.items(), key=itemgetter(1), reverse=True)[:count]


def _best(chances: Chances) -> Chances:
    best = _likeliest(chances, _WAYS_OF_A_PART)
    return {term: chance for term, chance in best if chance >= _LEAST_CHANCE * best[0][1] and chance > _LEAST_CHANCE**2}
