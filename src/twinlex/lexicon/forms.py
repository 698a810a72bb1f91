"""Which spellings and inflected forms are one term."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from twinlex.lang import Language, WordClass
from twinlex.lang.compounds import can_be_part
from twinlex.lang.language import Edits
from twinlex.lexicon.attributes import CLEAN, Attributes
from twinlex.lexicon.memory import remembered
from twinlex.lexicon.term_base import TermBase
from twinlex.vectors import Vocabulary

_SHORTEST_HEAD, _SHORTEST_MODIFIER = 4, 3
_SHORTEST_SAFE_STEM = 8


@dataclass(frozen=True, eq=False)
class Forms:
    language: Language
    vocabulary: Vocabulary
    inflected: Mapping[str, int]
    """The row of each form that the text had."""
    attributes: Attributes | None = None
    term_base: TermBase | None = None

    def __getstate__(self) -> dict[str, object]:
        return {one.name: getattr(self, one.name) for one in fields(self)}  # Without the caches.

    def listed(self, key: str) -> int | None:
        row = self.vocabulary.rows.get(key)
        return self.inflected.get(key) if row is None else row

    @remembered
    def row(self, key: str) -> int | None:
        """Of a term that may be inflected, or written without umlauts, the British way, or with other hyphens."""
        row = self._row(key)
        return None if row is None or self._is_another_term(key, self.vocabulary.terms[row]) else row

    def is_irregular(self, key: str, row: int) -> bool:
        """Such a form may as well be another word: "riet" is of raten, but a Riet is the weaver's reed."""
        term, sound = self.vocabulary.terms[row], self.language.sound
        if key == term or not (key + term).isascii() or not key.isalpha() or len(key) > _SHORTEST_SAFE_STEM:
            return False
        return (
            sound(key)[:_SHORTEST_MODIFIER] != sound(term)[:_SHORTEST_MODIFIER] and self.language.standard(key) != term
        )

    def derived(self, word: str) -> bool:
        """Whether it is the noun of a known verb, as Prüfer is, though it may never stand alone."""
        if not word.endswith(self.language.deverbal_endings):
            return False
        endings = tuple((one, self.language.infinitive_ending) for one in self.language.deverbal_endings)
        return any(map(self.part, self.language.uninflected(word, endings)))

    def _is_another_term(self, key: str, base: str) -> bool:
        """The lists may know that a Weiche is not weich, nor Graphen several graphs."""
        if self.term_base is None or not key.startswith(base[:-1]) or key == base:
            return False
        ours, theirs = ({label.lower() for label, _ in self.term_base.translations(one)} for one in (key, base))
        # A plural's translations are those of its singular, or their plurals.
        related = (
            other.startswith(one) or one[:-1] == other or one[:-2] == other or one[:-3] == other[:-1]
            for one in ours
            for other in theirs
        )
        return bool(ours and theirs) and not any(related)

    def _row(self, key: str) -> int | None:
        if (row := self.listed(key)) is not None:
            return row
        language = self.language
        for spelling in dict.fromkeys((*language.respellings(key), key.replace(" ", "-"), language.standard(key))):
            if (row := self.listed(spelling)) is not None or (row := self._without_ending(spelling)) is not None:
                return row
        if " " not in key and "-" not in key:
            return None
        rows = [self._row(word) for word in key.replace("-", " ").split()]
        return None if None in rows else self.listed(" ".join(self.vocabulary.terms[row or 0] for row in rows))

    @remembered
    def base(self, key: str) -> str:
        """The term's key if the model has it. Otherwise each word, or a compound's head, is in its base form."""
        if (row := self.row(key)) is not None:
            return self.vocabulary.terms[row]
        if " " in key or "-" in key:
            return " ".join("-".join(map(self.base, word.split("-"))) for word in key.split(" "))
        if self.language.closes_compounds and self._row(key) is None:
            for cut in range(_SHORTEST_MODIFIER, len(key) - _SHORTEST_HEAD + 1):
                if (row := self.listed(key[cut:])) is not None:
                    return key[:cut] + self.vocabulary.terms[row]
        return key

    @remembered
    def aliases(self, key: str) -> list[str]:
        """Two forms of one term share one of these. The first is the likeliest."""
        row = None if self.attributes is None else self.row(key)
        if row is not None and not self.is_irregular(key, row):
            # The text may have only the plural, as a term of its own, of a word that the user names in the singular.
            stems = self.language.uninflected(key, self.language.noun_endings)
            unknown = (stem for stem in stems if self.listed(stem) is None)
            return [self.vocabulary.terms[row], *("~" + self.language.loose(stem) for stem in unknown)]
        *front, last = (self.base(key) if row is None else key).replace("-", " ").split() or [""]
        language = self.language
        front = [next(language.uninflected(word, language.adjective_endings), word) for word in front]
        bare = (last, *language.uninflected(last, language.noun_endings))
        return ["~" + language.loose(language.standard(" ".join([*front, stem]))) for stem in bare]

    def part(self, word: str) -> tuple[str, int] | None:
        """The base and count of a word that may be part of a compound."""
        if (row := self.listed(word)) is None or word in self.language.stopwords:
            return None
        count = self.vocabulary.counts.item(row)
        clean = self.attributes is None or self.attributes["noise"][row] < CLEAN
        return (self.vocabulary.terms[row], count) if clean and can_be_part(word, count, self.language) else None

    def _without_ending(self, word: str) -> int | None:
        """The ending must fit the stem's word class: Laser is no form of las, nor Spanner of Spann."""
        for stem in self.language.uninflected(word):
            row = self.vocabulary.rows.get(stem)
            if row is not None and stem in self.language.uninflected(word, self._endings(row)):
                return row
        return None

    def _endings(self, row: int) -> Edits | None:
        language = self.language
        if self.attributes is None or not language.capitalises_nouns:
            return None
        word_class = self.attributes["word_class"].item(row)
        if word_class != WordClass.NOUN:
            return () if word_class == WordClass.VERB else language.adjective_endings
        return None if len(self.vocabulary.terms[row]) >= _SHORTEST_SAFE_STEM else language.noun_endings
