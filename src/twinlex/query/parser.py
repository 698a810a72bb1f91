"""Understanding what a user typed, in whichever language it is."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from twinlex.errors import InputError, LimitError
from twinlex.lang import language_name
from twinlex.notes import Note
from twinlex.query.resolver import Match, ResolvedTerm, TermResolver

LONGEST_QUERY = 10_000
"""Characters."""
_LANGUAGE_PREFIX = re.compile(r"([A-Za-z]{2}): ?(?=\S)")
_SHARED_HEAD = re.compile(r"(\w+)-(?:,? (\w+)\.?|,|/) ?(\w+)")
_LONGEST_TERM = 4
_SHORTEST_HEAD = 3
_FIRM_SPLIT = 0.85
_SAME_MEANING = 0.3
_SUGGESTED_SPELLINGS = 3
# A word of this language that is noisy, and mostly the other language's, is a stray one.
_STRAY_NOISE, _STRAY_FOREIGN = 0.6, 1
# Logarithms of a word's frequency.
_FUNCTION_WORD, _UNKNOWN_WORD = math.log(1e-2), math.log(1e-9)
_CASE_AGREES = 3.0
_GUESSED = 100.0
_WORDS_SAMPLED = 500


@dataclass(frozen=True, eq=False)
class Understood:
    reading: ResolvedTerm
    note: Note | None
    text: str


class QueryParser:
    def __init__(self, resolvers: dict[str, TermResolver]) -> None:
        self.resolvers = resolvers
        self.rules = next(iter(resolvers.values())).rules
        self._sizes = {code: max(int(one.space.vocabulary.counts.sum()), 1) for code, one in resolvers.items()}

    def scope(self, text: str, languages: Sequence[str], longest: int = LONGEST_QUERY) -> tuple[str, Sequence[str]]:
        """The text and the languages that it may be in, which a prefix narrows: "de:Mutter"."""
        if len(text) > longest:
            raise LimitError(f"A query may have {longest:,} characters, and this one has {len(text):,}.")
        prefix = _LANGUAGE_PREFIX.match(text)
        if not prefix or (code := prefix[1].lower()) not in self.resolvers:
            return text, languages
        if code not in languages:
            raise InputError(f"{text!r} is marked as {language_name(code)}, but another language was named.")
        return text[prefix.end() :], [code]

    def language(self, text: str, languages: Sequence[str]) -> str:
        """The one in which the text is likeliest. A tie goes to the first."""
        if len(languages) == 1:
            return languages[0]
        text = text[:LONGEST_QUERY]
        words = [text[start:end] for start, end, _ in self.rules.spans(text)[:_WORDS_SAMPLED]]
        if len(words) <= _LONGEST_TERM and (
            term := self.term(text, languages, Match.PARTS if len(words) == 1 else Match.FORM)
        ):
            return term.reading.language
        keys = [self.rules.key(word) for word in words]
        return max(languages, key=lambda code: sum(self._frequency(key, code) for key in keys))

    def term(self, text: str, languages: Sequence[str], worst: Match = Match.HEAD) -> Understood | None:
        """The text as one term."""
        for limit in sorted({Match.FORM, worst}):  # The cheap readings first.
            if readings := [one for code in languages if (one := self.resolvers[code].read(text, limit))]:
                break
        else:
            return None
        chosen, *others = sorted(readings, key=lambda reading: -self._plausibility(text, reading))
        notes = [self._inference(text, chosen)] if chosen.match > Match.EXACT else []
        if others and self._is_another_word(others[0], chosen):
            taken, other = language_name(chosen.language), others[0].language
            names = {"taken": taken, "other": language_name(other)}
            notes.append(Note.of("both_languages", text=text, **names, ask=f"{other}:{text}"))
        return Understood(chosen, Note.joined(notes), text)

    def terms(self, text: str, languages: Sequence[str]) -> list[Understood]:
        """The text as one term if it is one, and else as the terms in a sentence, longest first."""
        if whole := self.term(text, languages, Match.HEAD if len(self.rules.tokens(text)) < 2 else Match.FORM):
            return [whole]
        code = self.language(text, languages)
        words = self.rules.tokens(_SHARED_HEAD.sub(lambda found: " ".join(self._written_out(found, code)), text))
        rules = self.resolvers[code].space.rules
        found, start = [], 0
        while start < len(words) > 1:
            for end in range(min(start + _LONGEST_TERM, len(words)), start, -1):
                part = " ".join(words[start:end])
                idle = part in rules.stopwords or part in rules.question_words or not any(map(str.isalpha, part))
                if end == start + 1 and idle:
                    break
                if term := self.term(part, [code], Match.FORM if end > start + 1 else Match.TYPO):
                    found.append(term)
                    break
            start = end
        return found

    def coordinated(self, text: str, languages: Sequence[str]) -> list[Understood]:
        """The two terms of "Ein- und Ausgang", or none."""
        if found := _SHARED_HEAD.fullmatch(text.strip()):
            for code in languages:
                terms = [self.term(word, [code], Match.PARTS) for word in self._written_out(found, code)]
                if len(terms) == 2 and all(terms):
                    return [term for term in terms if term]
        return []

    def did_you_mean(self, text: str, languages: Sequence[str]) -> tuple[str, ...]:
        if not self.rules.key(text):
            return ()
        found = [
            (-likeness, row, self.resolvers[code].space.vocabulary.labels[row])
            for code in languages
            for likeness, row in self.resolvers[code].typos.similar(self.rules.key(text), _SUGGESTED_SPELLINGS)
        ]
        return tuple(dict.fromkeys(label for _, _, label in sorted(found)))[:_SUGGESTED_SPELLINGS]

    def _written_out(self, found: re.Match[str], code: str) -> list[str]:
        """The first word gets the head of the second: at best one with which it is a known term."""
        first, conjunction, second = found.groups()
        forms = self.resolvers[code].forms
        if conjunction and conjunction.lower() not in forms.language.conjunctions:
            return [found[0]]
        heads = [second[cut:] for cut in range(2, len(second) - _SHORTEST_HEAD + 1) if forms.part(second[cut:].lower())]
        known = (head for head in heads if forms.row((first + head).lower()) is not None)
        return [first + next(known, heads[0]), second] if heads else [found[0]]

    def _frequency(self, key: str, code: str) -> float:
        forms = self.resolvers[code].forms
        if key in forms.language.stopwords:
            return _FUNCTION_WORD
        return _UNKNOWN_WORD if (row := forms.listed(key)) is None else self._row_frequency(row, code)

    def _row_frequency(self, row: int, code: str) -> float:
        """Vectors from other tools have no counts, but Zipf's law gives them from the rank."""
        return math.log(self.resolvers[code].space.vocabulary.counts[row] / self._sizes[code] or 0.1 / (row + 1))

    def _plausibility(self, text: str, reading: ResolvedTerm) -> float:
        """Frequency decides, but letter case and a sure match count too: "Gift" is German and "gift" English."""
        if reading.row is None:  # The longer the head that a language knows, the less it fits by chance.
            space, heads = self.resolvers[reading.language].space, reading.rows[-1:]
            fit = sum(len(space.vocabulary.terms[row]) + self._row_frequency(row, reading.language) for row in heads)
            capital = text.rpartition(" ")[2][:1].isupper() and space.rules.capitalises_nouns
            return fit + _CASE_AGREES * capital - _GUESSED * reading.match
        label = self.resolvers[reading.language].space.vocabulary.labels[reading.row]
        case = _CASE_AGREES * (label[:1].isupper() == text[:1].isupper())
        doubt = (_GUESSED if reading.match > Match.FORM else 1) * reading.match
        return self._row_frequency(reading.row, reading.language) + case - doubt

    def _is_another_word(self, reading: ResolvedTerm, chosen: ResolvedTerm) -> bool:
        """Most English words also turn up in German text, and mean the same there. That is not worth a note."""
        if reading.match != Match.EXACT or reading.vector @ chosen.vector > _SAME_MEANING:
            return False
        if (analysis := self.resolvers[reading.language].space.analysis) is None:
            return True
        attributes = analysis.attributes[reading.rows[0]]
        return bool(attributes["noise"] < _STRAY_NOISE or attributes["foreign"] < _STRAY_FOREIGN)

    def _inference(self, text: str, reading: ResolvedTerm) -> Note:
        space = self.resolvers[reading.language].space
        through = " + ".join(space.vocabulary.labels[row] for row in self.resolvers[reading.language].parts(reading))
        if reading.row is not None and space.analysis and space.rules.closes_compounds:
            term = space.analysis.attributes[reading.row]
            if (
                term["split_confidence"] > _FIRM_SPLIT
                and term["words"] == 1
                and min(term["modifier"], term["head"]) >= 0
            ):
                through += f" ({' + '.join(space.vocabulary.labels[term[part]] for part in ('modifier', 'head'))})"
        if not through:
            return Note.of("inferred_from_spelling", text=text)
        return Note.of("inferred" if reading.row is None else "read_as", text=text, terms=through)
