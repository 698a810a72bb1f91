"""Whole questions and their answers: which language, what was meant, what to say when nothing fits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from twinlex.answers import Answer, Pair, Result
from twinlex.glossary import Glossary
from twinlex.lexicon.space import Space
from twinlex.query.completion import Completer
from twinlex.query.known_pairs import KnownPairs
from twinlex.query.parser import Interpreter, Understood
from twinlex.query.resolver import Match, Reader, Reading
from twinlex.query.suggestion import Suggester
from twinlex.query.translation import Retrieval, Translator
from twinlex.query.vectors import aims
from twinlex.text import TextRules

_NOTHING_KNOWN = "No known terms."


@dataclass(frozen=True, eq=False)
class Direction:
    """All that answers questions asked in one language."""

    reader: Reader
    translator: Translator
    known: KnownPairs
    suggester: Suggester
    completer: Completer


@dataclass(frozen=True, eq=False)
class Desk:
    spaces: tuple[Space, Space]
    rules: TextRules
    glossary: Glossary

    @cached_property
    def sides(self) -> dict[str, Direction]:
        readers = [Reader(space, self.rules) for space in self.spaces]
        return {
            ours.space.language: Direction(
                ours,
                Translator(ours.space, theirs.space),
                KnownPairs(self.glossary.oriented(ours.space.language, theirs.space.language), ours, theirs),
                Suggester(ours.space),
                Completer(ours.space),
            )
            for ours, theirs in (readers, readers[::-1])
        }

    @cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter({language: side.reader for language, side in self.sides.items()})

    def translate(
        self, queries: Iterable[str], languages: Sequence[str], k: int, retrieval: Retrieval | None, use_glossary: bool
    ) -> list[Answer]:
        """With no `retrieval`, the ranker answers."""
        scoped = [(query, *self._interpreter.scope(query, languages)) for query in queries]
        use_glossary = use_glossary and retrieval is None
        terms = [self._term(text, possible, use_glossary) for _, text, possible in scoped]
        results: dict[int, list[Result]] = {}
        for language, side in self.sides.items():
            asked = {
                place: term.reading for place, term in enumerate(terms) if term and term.reading.language == language
            }
            if readings := list(asked.values()):
                translator, spare = side.translator, side.known.most_rejected
                lists = (
                    translator.by_vectors(readings, k, retrieval)
                    if retrieval
                    else translator.ranked(readings, k + spare)
                )
                results.update(zip(asked, lists, strict=True))

        answers = []
        for place, ((query, text, possible), term) in enumerate(zip(scoped, terms, strict=True)):
            if term is None:
                listed = self._listed(text, possible) if use_glossary else {}
                answer = next((Answer(query, language, tuple(found[:k])) for language, found in listed.items()), None)
                answers.append(self._unanswered(query, text, possible) if answer is None else answer)
                continue
            reading, found = term.reading, results[place]
            inferred = reading.match > Match.EXACT
            if use_glossary:
                known = self.sides[reading.language].known
                found = known.applied(text, reading.row, found)
                inferred = inferred and not known.lists(text)
            note = term.note if inferred or reading.match == Match.EXACT else None
            answers.append(Answer(query, reading.language, tuple(found[:k]), note, inferred))
        return answers

    def suggest(
        self, queries: Sequence[str], avoid: Sequence[str], languages: Sequence[str], k: int, breadth: float
    ) -> Answer:
        query = " ".join(queries)
        found = [self._terms(text, languages) for text in queries]
        if not (terms := [term for some in found for term in some]):
            return self._unanswered(query, *self._interpreter.scope(query, languages))
        shunned = [self._terms(text, list(self.sides)) for text in avoid]
        avoided = [term.reading for some in shunned for term in some]
        wanted = [(term.reading, self._translations(term)) for term in terms]
        language = terms[0].reading.language
        targets = aims({space.language: space for space in self.spaces}, wanted, avoided, breadth)
        order = sorted(targets, key=lambda one: one != language)
        results = [result for one in order for result in self.sides[one].suggester.suggest(targets[one], k)]

        single = [some[0] for some in found if len(some) == 1]
        notes = [term.note for term in single if term.note]
        notes += [f"Searched for: {', '.join(term.text for term in some)}." for some in found if len(some) > 1]
        if unknown := [text for text, some in zip((*queries, *avoid), found + shunned, strict=True) if not some]:
            notes.append(f"Not known, and left out: {', '.join(unknown)}.")
        inferred = any(term.reading.match > Match.EXACT for term in single)
        return Answer(query, language, tuple(results), " ".join(notes) or None, inferred)

    def pairs(self, min_confidence: float) -> Iterator[Pair]:
        first, second = self.spaces
        forward, backward = self.sides.values()
        seen = {
            (backward.known.identity(left), forward.known.identity(right))
            for left, right in forward.known.glossary.rejected
        }
        for pair in forward.known.glossary.pairs:
            left, right = backward.known.result(pair[0]), forward.known.result(pair[1])
            seen.add((backward.known.identity(left.term), forward.known.identity(right.term)))
            yield Pair((left.term, right.term), (left.count, right.count), 1.0, True)
        if first.analysis is None or second.analysis is None:
            return
        confidences: dict[tuple[int, int], float] = {}
        lexicons = first.analysis.lexicon, second.analysis.lexicon
        for step in (1, -1):  # Synonyms serve both ways, so a pair has the mean of its two confidences.
            there, back = lexicons[::step]
            sources, ranks = np.nonzero((there.confidence >= min_confidence) & (there.rows >= 0))
            targets = there.rows[sources, ranks]
            returned = (back.confidence[targets] * (back.rows[targets] == sources[:, None])).max(axis=1)
            mean = (there.confidence[sources, ranks].astype(np.float32) + returned) / 2
            sure = mean >= min_confidence
            ends = sources[sure].tolist(), targets[sure].tolist()
            confidences.update(zip(zip(*ends[::step], strict=True), mean[sure].tolist(), strict=True))
        for (ours, theirs), confidence in sorted(confidences.items(), key=lambda item: (-item[1], item[0])):
            debris = max(first.analysis.traits["oddity"][ours], second.analysis.traits["oddity"][theirs]) >= 0.9
            borrowed = max(first.analysis.traits["foreign"][ours], second.analysis.traits["foreign"][theirs]) > 1.5
            if not debris and not borrowed and (ours, theirs) not in seen:
                left, right = first.result(ours, 0), second.result(theirs, 0)
                yield Pair((left.term, right.term), (left.count, right.count), round(confidence, 3), False)

    def _listed(self, text: str, languages: Sequence[str]) -> dict[str, list[Result]]:
        return {language: found for language in languages if (found := self.sides[language].known.accepted(text))}

    def _term(self, text: str, languages: Sequence[str], use_glossary: bool) -> Understood | None:
        """A term that the glossary lists is of the glossary's language, and no typo of another."""
        listed = list(self._listed(text, languages)) if use_glossary else []
        term = self._interpreter.term(text, languages, Match.PARTS if listed else Match.HEAD)
        if listed and term and term.reading.language not in listed and term.reading.match > Match.EXACT:
            return self._interpreter.term(text, listed, Match.PARTS)
        return term

    def _terms(self, query: str, languages: Sequence[str]) -> list[Understood]:
        text, languages = self._interpreter.scope(query, languages)
        listed = self._listed(text, languages) if self.spaces[0].analysis else {}
        if not listed:
            return self._interpreter.terms(text, languages)
        if term := self._term(text, languages, True):
            return [term]
        # Only the glossary knows it, so its translation must stand in.
        language, (translation, *_) = next(iter(listed.items()))
        stand_in = self._interpreter.term(translation.term, [translation.language], Match.PARTS)
        note = f'"{text}" is not in the corpus, and was inferred from its translation, {translation.term}.'
        return [Understood(Reading(language, Match.PARTS, stand_in.reading.vector, ()), note, text)] if stand_in else []

    def _translations(self, term: Understood) -> list[tuple[int, float]]:
        reading, side = term.reading, self.sides[term.reading.language]
        if side.reader.space.analysis is None:
            return []
        ranked = side.translator.ranked([reading], 3)[0] if reading.rows else []
        results = side.known.applied(term.text, reading.row, ranked)[:3]
        found = []
        for place, result in enumerate(results):
            if target := side.known.target.read(result.term, Match.PARTS):
                # A glossary's translation that the corpus lacks pulls through its parts, but none of them leads.
                weight = result.score / (1 + place) ** 2 if target.row is not None else 0.3
                found += [(row, weight) for row in target.rows]
        return found

    def _unanswered(self, query: str, text: str, languages: Sequence[str]) -> Answer:
        spellings = self._interpreter.did_you_mean(text, languages) if self.rules.key(text) else ()
        note = _NOTHING_KNOWN + (f" Did you mean {', '.join(spellings)}?" if spellings else "")
        return Answer(query, languages[0] if len(languages) == 1 else None, note=note, did_you_mean=spellings)
