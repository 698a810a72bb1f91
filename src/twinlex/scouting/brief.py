"""The concepts of a problem that is told in plain words."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from twinlex.answers import Term
from twinlex.arrays import Floats, unit
from twinlex.lang import WordClass, language_name
from twinlex.lang.cues import cues
from twinlex.model import Model
from twinlex.notes import Note
from twinlex.query.activation import Concept, associations_of
from twinlex.query.engine import QueryEngine
from twinlex.query.resolver import Match, TermResolver
from twinlex.query.subject import Subject
from twinlex.query.vectors import query_vectors
from twinlex.terminology.concepts import concepts
from twinlex.terminology.reference import reference_path

Role = Literal["subject", "aim", "excluded"]

LONGEST_BRIEF = 10_000
"""Characters: about three pages."""
MOST_CONCEPTS = 10
_MOST_READ, _MOST_NAMED = 3 * MOST_CONCEPTS, 8
_CLAUSE_END = re.compile(r"[.,;:!?\n]")
_ROLE_WEIGHTS = {"subject": 1.0, "aim": 0.7, "excluded": 0.15}
_LEAST_TERMHOOD, _PLAIN_TERMHOOD = 0.1, 0.5
_RARE_ENOUGH = 6
"""The inverse passage frequency from which a term counts in full."""
_SHOWN_TRANSLATION, _LIKELY_MEANT = 0.3, 0.5
_MOSTLY_KNOWN, _HARDLY_KNOWN = 0.8, 0.5
"""Below these shares of known words the detector is asked, and a brief is given up."""
_WORDS_CHECKED = 200


@dataclass(frozen=True, eq=False)
class BriefConcept:
    text: str
    """As the brief has it."""
    role: Role
    """An aim is a plain verb, and stands for the engineers' nouns. What is excluded follows "without"."""
    weight: float
    subject: Subject

    @property
    def is_noun(self) -> bool:
        reading = self.subject.terms[-1].reading
        space = self.subject.engine.sides[reading.language].resolver.space
        if space.analysis is None or reading.row is None or " " in self.text:
            return True
        last = WordClass.NOUN if space.rules.capitalises_nouns else WordClass.MIXED
        return bool(space.analysis.attributes["word_class"][reading.row] <= last)

    @cached_property
    def terms(self) -> list[Term]:
        """In both languages, the brief's own first."""
        subject = self.subject
        own = [Term(text, term.reading.language) for text, term in zip(subject.labels, subject.terms, strict=False)]
        if self.role == "aim":
            return own
        whole = subject.whole and (*subject.whole.translations, *subject.whole.defined)
        if not whole or whole[0].score < _SHOWN_TRANSLATION:
            whole = tuple(one for names in subject.names for one in names.translations[:1])
        others = (Term(one.term, one.language) for one in whole if one.score >= _SHOWN_TRANSLATION)
        return list(dict.fromkeys([*own, *others]))

    @cached_property
    def parts(self) -> list[Concept]:
        """One for each of its terms, except that the nouns of an aim are alternatives."""
        if self.role != "aim":
            parts = self.subject.concepts()
            return [replace(part, weight=self.weight / len(parts) ** 0.5) for part in parts]
        readings = [term.reading for term in self.subject.terms]
        members = {
            code: {row: 1.0 for reading in readings if reading.language == code for row in reading.rows}
            for code in self.subject.engine.sides
        }
        return [Concept(members, unit(np.sum([reading.vector for reading in readings], axis=0)), self.weight)]

    @cached_property
    def vectors(self) -> dict[str, Floats]:
        """For each language."""
        if self.role == "aim":
            return dict.fromkeys(self.subject.engine.sides, self.parts[0].vector)
        return {code: aim.vector for code, aim in query_vectors(self.subject).items()}


@dataclass(frozen=True, eq=False)
class Brief:
    text: str
    language: str | None
    concepts: tuple[BriefConcept, ...] = ()
    """The weightiest, in the brief's order. Their weights sum to 1."""
    note: Note | None = None
    unknown: tuple[str, ...] = ()
    """Words that the model lacks, and an index may have."""

    @property
    def wanted(self) -> list[BriefConcept]:
        return [one for one in self.concepts if one.role != "excluded"]

    def vector(self, language: str) -> Floats:
        return unit(np.sum([one.weight * one.vectors[language] for one in self.concepts], axis=0))


def read_brief(model: Model, whole: str, source: str | None) -> Brief:
    engine, text = model.engine, whole.strip()[:LONGEST_BRIEF]
    possible = [model.space(source).language] if source else list(model.languages)
    if not any(map(str.isalpha, text)):
        return Brief(text, None, note=Note.of("brief_empty"))
    language = engine.parser.language(text, possible)
    if refusal := _foreign(model, text, language):
        return Brief(text, None, note=refusal)
    found, unknown = _concepts(engine, text, language)
    cut = len(whole.strip()) > LONGEST_BRIEF
    notes = [Note.of("brief_too_long", length=f"{len(whole.strip()):,}", limit=f"{LONGEST_BRIEF:,}") if cut else None]
    notes += [term.note for one in found for term in one.subject.terms if term.reading.match == Match.TYPO]
    notes.append(Note.of("left_out", terms=", ".join(unknown[:_MOST_NAMED])) if unknown else None)
    if not any(one.role == "subject" for one in found):
        return Brief(text, language, note=Note.joined([*notes, Note.of("brief_vague")]))
    total = sum(one.weight for one in found)
    weighed = tuple(replace(one, weight=one.weight / total) for one in found)
    return Brief(text, language, weighed, Note.joined(notes), tuple(unknown[:_MOST_NAMED]))


def _foreign(model: Model, text: str, language: str) -> Note | None:
    """Detectors err on a few words, so one is asked only when the model misses many."""
    resolver, ours = model.engine.sides[language].resolver, " and ".join(map(language_name, model.languages))
    words = [word for word in model.rules.tokens(text)[:_WORDS_CHECKED] if any(map(str.isalpha, word))]
    stopwords = resolver.space.rules.stopwords
    known = sum(word in stopwords or resolver.read(word, Match.PARTS) is not None for word in words)
    if words and known >= _MOSTLY_KNOWN * len(words):
        return None
    from twinlex.sources.detect import identify

    detected = identify(text)
    if detected.language and detected.language not in model.languages and detected.sure:
        return Note.of("brief_language", language=language_name(detected.language), languages=ours)
    return (
        None
        if known > _HARDLY_KNOWN * len(words)
        else Note.of("brief_unknown", languages=ours.replace(" and ", " or "))
    )


def _concepts(engine: QueryEngine, text: str, language: str) -> tuple[list[BriefConcept], list[str]]:
    """The weightiest, and the words that the model does not know. What comes again weighs more."""
    resolver = engine.sides[language].resolver
    spans: dict[str, tuple[str, Role, float]] = {}
    for words, role, termhood in _spans(engine, text, language):
        key = resolver.forms.base(engine.parser.rules.key(words))
        first, first_role, weight = spans.get(key, (words, role, 0))
        spans[key] = first, first_role, math.hypot(weight, _ROLE_WEIGHTS[role] * (termhood + _LEAST_TERMHOOD) ** 0.5)
    read = sorted(spans, key=lambda key: -spans[key][2])[:_MOST_READ]
    found, unknown = [], []
    for words, role, weight in (span for key, span in spans.items() if key in read):
        aim = _aim(resolver, engine.parser.rules.key(words)) if role == "aim" else None
        nouns = [
            f"{code}:{noun}"
            for code in sorted(engine.sides, key=lambda code: code != language)
            for noun in cues(code).nouns.get(aim or "", ())
            if engine.sides[code].resolver.read(noun, Match.FORM)
        ]
        subject = Subject.of(engine, nouns, list(engine.sides)) if nouns else Subject.of(engine, [words], [language])
        # Among so many words a guess is often wrong, and would lead all astray.
        guessed = (term.reading.match == Match.HEAD or term.reading.chance < _LIKELY_MEANT for term in subject.terms)
        if subject.terms and not any(guessed):
            found.append(BriefConcept(words, role, weight * _rarity(subject), subject))
        else:
            unknown.append(words)
    kept = sorted(found, key=lambda one: -one.weight)[:MOST_CONCEPTS]
    return [one for one in found if one in kept], unknown


def _spans(engine: QueryEngine, text: str, language: str) -> Iterator[tuple[str, Role, float]]:
    """Each run of words that may be a concept, with its role and how much it looks like a term."""
    words, resolver, spans = cues(language), engine.sides[language].resolver, engine.parser.rules.spans
    excluded = list(_excluded(engine, text, language))
    if reference_path(language).is_file():
        runs = [(one.start, one.text, one.score) for one in concepts(text, language)]
    else:
        stopwords = resolver.space.rules.stopwords
        runs = [(start, text[start:end], _PLAIN_TERMHOOD) for start, end, key in spans(text) if key not in stopwords]
    for start, phrase, termhood in runs:
        role: Role = "excluded" if any(first <= start < last for first, last in excluded) else "subject"
        parts = spans(phrase)
        if parts[1:] and not _aim(resolver, parts[0][2]) and resolver.read(phrase, Match.FORM):
            yield phrase, role, termhood
            continue
        while parts and (parts[0][2] in words.idle or _aim(resolver, parts[0][2])):
            at, to, key = parts.pop(0)
            # A German verb comes last: "ohne Gas heizen". Behind "zu" it is what must not be done.
            if _aim(resolver, key) and (role != "excluded" or _is_main_verb(text[: start + at], language)):
                yield phrase[at:to], "aim", _PLAIN_TERMHOOD
        while parts and parts[-1][2] in words.idle:
            parts.pop()
        if parts:
            yield phrase[parts[0][0] : parts[-1][1]], role, termhood


def _aim(resolver: TermResolver, word: str) -> str | None:
    """That of a plain verb in any of its forms."""
    aims = cues(resolver.space.language).aims
    return aims.get(word) or aims.get(resolver.forms.base(word))


def _is_main_verb(before: str, language: str) -> bool:
    marker = cues(language).infinitive_marker
    return bool(marker) and before.lower().split()[-1:] != [marker]


def _excluded(engine: QueryEngine, text: str, language: str) -> Iterator[tuple[int, int]]:
    """From each "without" to the end of its clause, or to the next preposition: "ohne Kabel mit Strom versorgen"."""
    spans, rules = engine.parser.rules.spans(text), engine.sides[language].resolver.space.rules
    prepositions = rules.stopwords - rules.articles - rules.conjunctions - {cues(language).infinitive_marker}
    for place, (_, start, key) in enumerate(spans):
        if key in cues(language).excluding:
            clause = _CLAUSE_END.search(text, start)
            end, inside = clause.start() if clause else len(text), False
            for at, _, word in spans[place + 1 :]:
                if at >= end or (inside and word in prepositions):
                    end = min(end, at)
                    break
                inside = inside or word not in rules.stopwords
            yield start, end


def _rarity(subject: Subject) -> float:
    space = subject.engine.sides[subject.terms[0].reading.language].resolver.space
    rows = [row for term in subject.terms if term.reading.language == space.language for row in term.reading.rows]
    if (associations := associations_of(space)) is None or not rows:
        return 1
    return min(math.log(associations.total / (associations.passages[rows].min() + 1) + 1) / _RARE_ENOUGH, 1)
