"""English words and phrases, as a build finds them."""

import numpy as np

from twinlex.arrays import Flags, Floats
from twinlex.lang import grammar
from twinlex.lang.grammar import FIRM_PHRASE, Evidence, Inflection, Usage
from twinlex.lang.language import WordClass

_SINGULAR_MAY_BE_RARER = 20
# Shares of a term's occurrences. A noun follows an article and ends its phrase; a verb takes an object.
_SOMETIMES_AFTER_ARTICLE, _OFTEN_AFTER_ARTICLE, _MOSTLY_AFTER_ARTICLE = 0.08, 0.15, 0.2
_OFTEN_CLOSES, _SELDOM_CLOSES = 0.3, 0.2
_SELDOM_TAKES_OBJECT, _SOMETIMES_TAKES_OBJECT = 0.1, 0.18
_SOMETIMES_CLOSES, _OFTEN_OPENS, _SELDOM_OPENS, _SOME_COHESION = 0.22, 0.2, 0.15, 0.2
_PREPOSITIONS = frozenset("of in for on with by to and from as via using".split())
_NOISE_OF_A_FRAGMENT = 0.4
_NOUNS_LIKE_MODIFIERS = ("eed", "pply", "mbly", " bed")


class Grammar(grammar.Grammar):
    def analyse(self, word: str, text: Evidence) -> Inflection:
        if text.labels[word].isupper():
            return Inflection(word, word, False)
        start, hyphen, last = word.rpartition("-")
        lemma = text.lemmas.get(last)
        listed = lemma is not None
        if last.endswith("'s"):
            lemma = last[:-2]
        elif lemma is None:
            lemma = last[:-1] if len(last) > 3 and last[-1] == "s" and last[-2] not in "sui" else last
        elif last.endswith(("ses", "ches", "shes", "xes")) and lemma == last[:-1]:  # lens, not lense
            lemma = max(lemma, last[:-2], key=lambda one: text.counts.get(one, 0) * (len(one) > 3))
        family = start + hyphen + lemma.lower()
        plural = last.endswith("s") and text.counts.get(family, 0) * _SINGULAR_MAY_BE_RARER >= text.counts[word]
        # "ground", "saw" and "bore" are nouns to an engineer, so only regular forms join a family.
        regular = plural or last.endswith(("ed", "ing"))
        return Inflection(family if plural else word, family if regular else word, listed)

    def word_classes(self, usage: Usage) -> dict[str, int]:
        inflected = {one.base for word, one in usage.inflections.items() if word != one.base}
        conjugated = {one.family for one in usage.inflections.values() if one.base != one.family}
        after_article, closes = self._after_article(usage), self._closes(usage)
        takes_object = usage.share(self.language.articles, before=False)
        classes: dict[str, int] = {}
        for row, word in enumerate(usage.keys):
            if " " in word:
                continue
            ends_phrases = closes[row] > _OFTEN_CLOSES or word in inflected
            noun = after_article[row] > _SOMETIMES_AFTER_ARTICLE and ends_phrases and not word.endswith("ed")
            verb = word in conjugated or word.endswith(("ing", "ed"))
            if noun and takes_object[row] < _SELDOM_TAKES_OBJECT and after_article[row] > _MOSTLY_AFTER_ARTICLE:
                verb = False
            if noun or verb:
                classes[word] = WordClass.MIXED if noun and verb else WordClass.NOUN if noun else WordClass.VERB
            else:
                classes[word] = WordClass.NOUN if word in inflected else WordClass.OTHER
        return classes

    def noun_phrases(self, usage: Usage) -> Flags:
        modifies = np.array(
            [key.endswith(("ed", "ly")) and not key.endswith(_NOUNS_LIKE_MODIFIERS) for key in usage.keys]
        )
        used_as_noun = (self._after_article(usage) > _OFTEN_AFTER_ARTICLE) & (self._closes(usage) > _OFTEN_CLOSES)
        # Mass nouns and plurals take no article: in machine learning, of thin films. But they and their heads end a
        # phrase and, unlike verbs, have no object.
        takes_object = usage.share(self.language.articles, before=False)
        ends = (self._closes(usage) > _SOMETIMES_CLOSES) & (takes_object < _SOMETIMES_TAKES_OBJECT)
        rows = {key: row for row, key in enumerate(usage.keys)}
        heads = [rows.get(self.language.modifier_first(key.split(" "))[-1], row) for key, row in rows.items()]
        used_as_noun |= (self._opens(usage) >= _OFTEN_OPENS) & ends & ends[heads] & (usage.cohesion > _SOME_COHESION)
        noun = np.isin(usage.head_classes, (WordClass.NOUN, WordClass.MIXED)) | (used_as_noun & ~modifies)
        return np.asarray(noun & ((usage.lengths == 2) | (usage.cohesion > FIRM_PHRASE)))

    def phrase_noise(self, usage: Usage) -> Floats:
        open_ends = (self._closes(usage) < _SELDOM_CLOSES), (self._opens(usage) < _SELDOM_OPENS)
        return np.asarray(_NOISE_OF_A_FRAGMENT * np.sum(open_ends, axis=0), np.float32)

    def _after_article(self, usage: Usage) -> Floats:
        return usage.share(self.language.articles, before=True)

    def _opens(self, usage: Usage) -> Floats:
        return self._after_article(usage) + usage.share(_PREPOSITIONS, before=True)

    def _closes(self, usage: Usage) -> Floats:
        return usage.share(self.language.stopwords, before=False)
