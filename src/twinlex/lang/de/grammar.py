"""German words and phrases, as a build finds them."""

import re
from collections.abc import Container, Mapping

import numpy as np

from twinlex.arrays import Flags
from twinlex.lang import grammar
from twinlex.lang.grammar import FIRM_PHRASE, Evidence, Inflection, Usage
from twinlex.lang.language import PAST, WordClass

_DECLENSION = re.compile(r"(?<=...)e[mnrs]?$")
_ADJECTIVE = re.compile(r"(\w{2,}(?:isch|lich|ig|al|iv|ell|är|ar|iert|end|los|ent|ant|om|il|ex|ös))(?:e[mnrs]?)?")
_GENDER_MARK = re.compile(r"[:*]in(?:nen)?$")
_SHORT_VOWEL_BEFORE_SHARP_S = re.compile(
    "(?:gu|flu|flü|schlu|schlü|me|pre|pa|ri|fa|nu|bi|proze|schu|stre|na|schlo|ro)ß"
)
_SHORTEST_HEAD = 4
_SHORT_STARTS = frozenset(["ab", "an", "be", "er", "ge", "um", "un", "ur", "zu", "öl"])
_SINGULAR_MAY_BE_RARER = 3
_FORMS_OF_AN_ADJECTIVE = 3
# The articles that tell a noun's gender, by what an adjective ends in before it, each with its weight.
_TELLING_ARTICLES = (("e", "eine einer zur", 1), ("es", "das ins", 1), ("er", "einen", 1), ("er", "ein dem des", 0.2))


class Grammar(grammar.Grammar):
    activity_markers = frozenset({"das", "dem", "beim", "zum", "vom", "im", "zu"})
    # German writes as one word what English writes apart, so few of its phrases are terms.
    least_phrase_documents, least_cohesion = 2, FIRM_PHRASE

    def analyse(self, word: str, text: Evidence) -> Inflection:
        label = text.labels[word]
        if label.isupper() or not word[-1].isalpha():
            return Inflection(word, word, False)
        if not word.isalpha() and (stem := _GENDER_MARK.sub("", word)) != word:
            base = max(stem, stem + "e", key=lambda one: text.counts.get(one, 0))
            return Inflection(base, base, True) if base in text.counts else Inflection(word, word, True)
        # Titles write adjectives with a capital: Lineare Algebra.
        adjective = label != word and _is_declined(word, text.counts) and label.capitalize() not in text.lemmas
        return self._verb_or_adjective(word, text) if label == word or adjective else self._noun(word, text)

    def spelling(self, word: str) -> str:
        # Old and Swiss spellings (Oel, Anschluß, Schweissen) join today's, but Maße is not Masse.
        return word if word.endswith(("maße", "buße")) or not word[0].isalpha() else self.language.loose(word)

    def is_dated(self, word: str, counts: Mapping[str, int]) -> bool:
        """Oel beside Öl, and ß after a short vowel: Gußeisen, Meßgerät."""
        short = "ß" in word and _SHORT_VOWEL_BEFORE_SHARP_S.search(word)
        return bool(word.startswith(("ae", "oe", "ue")) or (short and not re.search("groß|spaß", word)))

    def word_classes(self, usage: Usage) -> dict[str, int]:
        def of(word: str) -> int:
            if usage.label(word) != word:
                return WordClass.NOUN
            if word.endswith("n"):
                return WordClass.VERB
            return WordClass.MIXED if word.endswith(("t", "end")) else WordClass.OTHER

        return {word: of(word) for word in usage.keys if " " not in word}

    def noun_phrases(self, usage: Usage) -> Flags:
        adjective = np.isin(usage.first_classes, (WordClass.MIXED, WordClass.OTHER))
        adjective |= np.array([_is_declined(key.partition(" ")[0], usage.inflections) for key in usage.keys], bool)
        return np.asarray((usage.head_classes == WordClass.NOUN) & adjective & (usage.lengths == 2))

    def participle(self, word: str, inflection: Inflection, word_class: int) -> int:
        if word_class == WordClass.NOUN:  # Gewicht
            return 0
        irregular = inflection.family != self.language.loose(word)  # gegossen
        return self.language.participle(word) or PAST * irregular

    def agreement(self, usage: Usage) -> dict[str, str]:
        endings = list(dict.fromkeys(ending for ending, _, _ in _TELLING_ARTICLES))
        votes = np.zeros((len(endings), len(usage.keys)))
        for ending, articles, weight in _TELLING_ARTICLES:
            votes[endings.index(ending)] += weight * usage.share(frozenset(articles.split()), before=True)
        told = np.flatnonzero((votes.max(axis=0) * usage.counts > 1) & (usage.head_classes == WordClass.NOUN))
        chosen = zip(told.tolist(), votes.argmax(axis=0)[told].tolist(), strict=True)
        return {usage.keys[row]: endings[ending] for row, ending in chosen if " " not in usage.keys[row]}

    def phrase_start(self, labels: list[str], ending: str | None) -> list[str]:
        adjective = len(labels) == 1 and (labels[0].islower() or _ADJECTIVE.fullmatch(labels[0]))
        return [_DECLENSION.sub(ending or "e", labels[0].lower())] if adjective else labels

    def _noun(self, word: str, text: Evidence) -> Inflection:
        lemma, count = self._lemma(word, text, capital=True), text.counts[word]
        if lemma is None:
            # Laser is no form of lesen, nor Log of lügen. But a sentence may begin with an adjective.
            other = self._verb_or_adjective(word, text)
            declined = word.startswith(other.base) and text.labels.get(other.base, "A").islower()
            if declined or other.base == word:
                return other
            stems = self.language.uninflected(word, self.language.noun_endings)
            base = next((stem for stem in stems if text.counts.get(stem, 0) * _SINGULAR_MAY_BE_RARER > count), word)
            return Inflection(base, base, other.listed)
        if lemma == word and word[5:].endswith("s") and text.counts.get(word[:-1], 0) > count:
            lemma = word[:-1]  # The dictionary knows General Motors.
        if lemma == word:
            return Inflection(word, word, True)
        plain = str.maketrans(dict(self.language.root_letters))
        keeps_stem = word.translate(plain).startswith(lemma.translate(plain))  # Daten is no form of Datum.
        own_plural = word == lemma + "e" and self._lemma(word + "n", text, capital=True) == word  # Schranke, Schrank
        # Schrauben is usually the plural of Schraube, but Schweißen hardly that of Schweiß.
        seldom_singular = text.counts.get(lemma, 0) * _SINGULAR_MAY_BE_RARER < count and text.lemmas.get(word) == word
        activity = word.endswith("n") and (seldom_singular or word in text.activities)
        # The dictionary would make a Streife of Dehnungsmessstreifen, which the text never has.
        invented = word == lemma + "n" and lemma not in text.counts and self._is_singular_too(word, text)
        base = lemma if keeps_stem and not (own_plural or activity or invented) else word
        return Inflection(base, base, True)

    def _is_singular_too(self, word: str, text: Evidence) -> bool:
        """Whether the word, or its head, has a genitive of its own, as Streifens."""
        tails = (word[cut:] for cut in range(len(word) - _SHORTEST_HEAD))
        return any(text.lemmas.get((tail + "s").capitalize()) for tail in tails if len(tail) > _SHORTEST_HEAD + 1)

    def _verb_or_adjective(self, word: str, text: Evidence) -> Inflection:
        lemma = self._lemma(word, text, capital=False)
        # "log" is a past tense of lügen, but an engineer means the noun.
        is_noun = text.lemmas.get(word.capitalize()) == word.capitalize()
        if lemma == word or (lemma and is_noun and not word.startswith(lemma[:-2])):
            return Inflection(word, word, True)
        if lemma and word not in text.lemmas and lemma not in text.counts and not word.startswith(lemma[:-2]):
            lemma = None  # "logging" is no log-ging.
        for stem in (_DECLENSION.sub("", word), word):
            # Participles decline as adjectives do, and are terms of their own.
            forms = sum(stem + ending in text.counts for ending, _ in self.language.adjective_endings)
            if forms >= _FORMS_OF_AN_ADJECTIVE or (stem.endswith("end") and len(stem) > 5):
                family = self._lemma(stem, text, capital=False)
                if stem.endswith(("end", "t", "en")) or lemma is None:
                    return Inflection(stem, family or stem, family is not None)
        return Inflection(lemma or word, lemma or word, lemma is not None)

    def _lemma(self, word: str, text: Evidence, *, capital: bool) -> str | None:
        """By the dictionary's entry for the word, or else for the longest ending that it has."""
        for cut in (0, *range(2, len(word) - _SHORTEST_HEAD + 1)):
            head = word[cut:]
            if (lemma := text.lemmas.get(head.capitalize() if capital else head)) and (
                cut != 2 or word[:2] in _SHORT_STARTS
            ):
                return word[:cut] + lemma.lower()
        return None


def _is_declined(word: str, words: Container[str]) -> bool:
    match = _ADJECTIVE.fullmatch(word)
    return bool(match and all(match[1] + ending in words for ending in ("e", "en", "er")))
