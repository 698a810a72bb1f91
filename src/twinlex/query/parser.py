"""Understanding what a user typed, in whichever language it is."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from twinlex.errors import InputError, LimitError
from twinlex.lang.codes import language_name
from twinlex.lang.stopwords import stopwords
from twinlex.query.resolver import Match, Reader, Reading

LONGEST_QUERY = 10_000
"""Characters."""
_LANGUAGE_PREFIX = re.compile(r"([a-z]{2}):(?=\S)")
_LONGEST_TERM = 4
_SAME_MEANING = 0.3
_AUXILIARIES = frozenset({"can", "need", "want", "way", "soll", "brauche", "suche"})
"""Technical terms on their own, but not in a question."""
_SUGGESTED_SPELLINGS = 3


@dataclass(frozen=True, eq=False)
class Understood:
    reading: Reading
    note: str | None
    text: str


@dataclass(frozen=True, eq=False)
class Interpreter:
    readers: dict[str, Reader]

    def scope(self, text: str, languages: Sequence[str]) -> tuple[str, Sequence[str]]:
        """The text and the languages that it may be in, which a prefix narrows: "de:Mutter"."""
        if len(text) > LONGEST_QUERY:
            raise LimitError(f"A query may have {LONGEST_QUERY:,} characters, and this one has {len(text):,}.")
        prefix = _LANGUAGE_PREFIX.match(text)
        if not prefix or prefix[1] not in self.readers:
            return text, languages
        if prefix[1] not in languages:
            raise InputError(f"{text!r} is marked as {language_name(prefix[1])}, but another language was named.")
        return text[3:], [prefix[1]]

    def term(self, text: str, languages: Sequence[str], worst: Match = Match.HEAD) -> Understood | None:
        """The text as one term."""
        for limit in sorted({Match.FORM, worst}):  # The cheap readings first.
            if readings := [one for language in languages if (one := self.readers[language].read(text, limit))]:
                break
        else:
            return None
        chosen, *others = sorted(readings, key=lambda reading: -self._plausibility(text, reading))
        notes = [self._inference(text, chosen)] if chosen.match > Match.EXACT else []
        if others and self._is_another_word(others[0], chosen):
            taken, other = language_name(chosen.language), others[0].language
            notes.append(f'Took "{text}" as {taken}. For the {language_name(other)} word, ask for "{other}:{text}".')
        return Understood(chosen, " ".join(notes) or None, text)

    def terms(self, text: str, languages: Sequence[str]) -> list[Understood]:
        """The text as one term if it is one, and else as the terms in a sentence, longest first."""
        words = next(iter(self.readers.values())).rules.tokens(text)
        if whole := self.term(text, languages, Match.HEAD if len(words) < 2 else Match.FORM):
            return [whole]
        language = max(languages, key=lambda language: self._fit(words, language))
        function_words = stopwords(language) | _AUXILIARIES
        found, start = [], 0
        while start < len(words) > 1:
            for end in range(min(start + _LONGEST_TERM, len(words)), start, -1):
                part = " ".join(words[start:end])
                if end == start + 1 and (part in function_words or not any(map(str.isalpha, part))):
                    break
                if term := self.term(part, [language], Match.FORM if end > start + 1 else Match.TYPO):
                    found.append(term)
                    break
            start = end
        return found

    def did_you_mean(self, text: str, languages: Sequence[str]) -> tuple[str, ...]:
        found = [
            (-similarity, row, self.readers[language].space.vocabulary.labels[row])
            for language in languages
            for similarity, row in self.readers[language].similar_spellings(text, _SUGGESTED_SPELLINGS)
        ]
        return tuple(dict.fromkeys(label for _, _, label in sorted(found)))[:_SUGGESTED_SPELLINGS]

    def _fit(self, words: list[str], language: str) -> float:
        reader = self.readers[language]
        rows = (reader.form(word) for word in words)
        return sum(math.log(2 + len(reader.space.vocabulary) / (row + 1)) for row in rows if row is not None)

    def _plausibility(self, text: str, reading: Reading) -> float:
        """Frequency decides, but letter case and a sure match count too: "Gift" is German and "gift" English."""
        vocabulary = self.readers[reading.language].space.vocabulary
        if reading.row is None:
            return -100.0 * reading.match
        case_agrees = vocabulary.labels[reading.row][:1].isupper() == text[:1].isupper()
        count = int(vocabulary.counts[reading.row]) or 1 / (reading.row + 1)
        return math.log(count) + 3 * case_agrees - (100.0 if reading.match > Match.FORM else 1.0) * reading.match

    def _is_another_word(self, reading: Reading, chosen: Reading) -> bool:
        """Most English words also turn up in German text, and mean the same there. That is not worth a note."""
        if reading.match != Match.EXACT or reading.vector @ chosen.vector > _SAME_MEANING:
            return False
        if (analysis := self.readers[reading.language].space.analysis) is None:
            return True
        traits = analysis.traits[reading.rows[0]]
        return bool(traits["oddity"] < 0.6 or traits["foreign"] < 1)

    def _inference(self, text: str, reading: Reading) -> str:
        labels = self.readers[reading.language].space.vocabulary.labels
        through = " + ".join(labels[row] for row in reading.rows) or "its spelling"
        if reading.row is None:
            return f'"{text}" is not in the corpus, and was inferred from {through}.'
        return f'Read "{text}" as {through}.'
