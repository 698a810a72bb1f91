"""The study's two tasks for people: find the intruder, and find the translation."""

import hashlib
import logging
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any, Literal, Self

from twinlex.answers import Term
from twinlex.errors import InputError
from twinlex.evaluation.neighbourhood import average_count, count_band, nearest_terms, row_of, vocabularies
from twinlex.glossary import Glossary
from twinlex.model import Model

INTRUDER_SIZES = (3, 5, 10)
CUTS = (1, 3, 5, 10)
INTRUDER_BAND = 1000
BANDS = ("below", "near", "above")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task:
    """One question. Raters may see what `blind` returns, and nothing else."""

    id: str
    kind: Literal["intruder", "translation"]
    model: str
    query: Term
    options: tuple[Term, ...]
    ranks: tuple[int, ...]
    """Each option's place among the query's neighbours, from 1. The intruder has 0."""
    k: int
    in_glossary: bool = False

    @property
    def choices(self) -> list[int]:
        """The places of the options that can be right. A synonym in the query's own language is no translation."""
        places = range(len(self.options))
        return [at for at in places if self.kind == "intruder" or self.options[at].language != self.query.language]

    def blind(self) -> dict[str, Any]:
        stored = self.to_json()
        return {name: stored[name] for name in ("id", "kind", "query", "options")}

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        terms = {"query": Term(**stored["query"]), "options": tuple(Term(**option) for option in stored["options"])}
        return cls(**{**stored, **terms, "ranks": tuple(stored["ranks"])})


@dataclass(frozen=True)
class Design:
    """What to ask. The defaults are the study's."""

    intruder_queries: int = 30
    """For each of the sizes 3, 5 and 10. No two sizes share a query, as the repeats would give the intruder away."""
    translation_queries: int = 20
    band: str = "above"
    """Ask about words whose count is "below", "near" or "above" the average."""
    in_glossary: bool = False
    """Ask about words of the glossary instead of words outside it: the study's sanity check."""
    seed: int = 0
    average_count: float | None = None
    """What `band` and the intruders go by. The default is that of the first model."""


@dataclass(frozen=True)
class Drawn:
    tasks: tuple[Task, ...]
    """In shuffled order."""
    notes: tuple[str, ...]
    """Where the study's rule had to bend."""


def draw_tasks(
    models: Mapping[str, Model],
    design: Design | None = None,
    glossary: Glossary | None = None,
    *,
    same_intruders: bool = False,
) -> Drawn:
    """The same queries for every model. `glossary` counts in addition to the models' own.

    People would recognise an intruder that came again, so `same_intruders` for every model suits only a machine.
    """
    draw = _Draw(models, design or Design(), glossary, same_intruders)
    tasks = [task for size, queries in draw.query_sets().items() for task in draw.tasks(queries, size)]
    draw.random.shuffle(tasks)
    for note in draw.notes:
        log.warning(note)
    return Drawn(tuple(tasks), tuple(draw.notes))


class _Draw:
    def __init__(
        self, models: Mapping[str, Model], design: Design, glossary: Glossary | None, same_intruders: bool
    ) -> None:
        if design.band not in BANDS:
            raise InputError(f"The band must be one of {', '.join(BANDS)}, not {design.band!r}.")
        if min(design.intruder_queries, design.translation_queries) < 0:
            raise InputError("The number of queries cannot be negative.")
        if len({frozenset(model.languages) for model in models.values()}) != 1:
            raise InputError("Tasks need one model or more, all of the same two languages.")
        self.models, self.design, self.same_intruders = models, design, same_intruders
        self.used_intruders: set[str] = set()
        self.first = next(iter(models.values()))
        self.random = random.Random(design.seed)
        self.notes: list[str] = []
        self.average = design.average_count or average_count(vocabularies(self.first))
        self.glossaries = [one for one in (glossary, *(model.glossary for model in models.values())) if one]
        self.counts = {
            Term(label, space.language): count
            for space in self.first.spaces
            for label, count in zip(space.vocabulary.labels, space.vocabulary.counts.tolist(), strict=True)
        }
        self.intruders = self._intruders()

    def query_sets(self) -> dict[int | None, list[Term]]:
        """Disjoint queries for each size of intruder task, and under None for translation."""
        wanted: dict[int | None, int] = dict.fromkeys(INTRUDER_SIZES, self.design.intruder_queries)
        wanted[None] = self.design.translation_queries
        total = sum(wanted.values())
        queries = list(islice(self._queries(), total))
        where = "in" if self.design.in_glossary else "outside"
        if not queries:
            raise InputError(f"There is nothing to ask: no query was wanted, or no word is {where} the glossary.")
        if len(queries) < total:
            self.notes.append(f"Only {len(queries)} words {where} the glossary can be queries, not {total}.")
        if self.average and (strays := sum(not self._in_band(query) for query in queries)):
            self.notes.append(
                f"Too few words have a count {self.design.band} the average of {self.average:,.0f}, "
                f"so {strays} queries have other counts."
            )
        # Dealt in turn, so that a shortage costs every set the same share.
        turns = sorted(((place + 0.5) / n, size or 0) for size, n in wanted.items() for place in range(n))
        sets: dict[int | None, list[Term]] = {size: [] for size in wanted}
        for query, (_, size) in zip(queries, turns, strict=False):
            sets[size or None].append(query)
        return sets

    def tasks(self, queries: Sequence[Term], size: int | None) -> Iterator[Task]:
        k = size or max(CUTS)
        found = {name: nearest_terms(model, queries, k) for name, model in self.models.items()}
        for place, query in enumerate(queries):
            taken = {_spelling(term) for lists in found.values() for term in (query, *lists[place])}
            ranked: list[tuple[int, Term]] = []
            for name, lists in found.items():
                if size and not (ranked and self.same_intruders):
                    ranked = [(0, self._intruder(taken))]
                options = [*ranked, *enumerate(lists[place], 1)]
                self.random.shuffle(options)
                ranks, terms = zip(*options, strict=True)
                # The id depends on the contents, so that answers to another draw cannot pass for answers to this one.
                identity = "t" + hashlib.sha256(repr((name, query, options)).encode()).hexdigest()[:10]
                kind: Literal["intruder", "translation"] = "intruder" if size else "translation"
                yield Task(identity, kind, name, query, terms, ranks, k, self.design.in_glossary)

    def _queries(self) -> Iterator[Term]:
        """Words of the band at random, then the others from the nearest count on."""
        listed = {
            (language, row_of(self.first, Term(text, language)))
            for glossary in self.glossaries
            for pair in glossary.pairs
            for text, language in zip(pair, glossary.languages, strict=True)
        }
        pool = [term for term in self.counts if self._in_band(term)] if self.average else self._first_rows()
        self.random.shuffle(pool)
        direction = 1 if self.design.band == "below" else -1
        others = sorted(self.counts.keys() - pool, key=lambda term: (direction * self.counts[term], term))
        for term in (*pool, *others):
            if (
                _is_word(term)
                and _spelling(term) not in self.first.space(term.language).rules.stopwords
                and ((term.language, row_of(self.first, term)) in listed) == self.design.in_glossary
                and self._known_to_all(term)
            ):
                yield term

    def _first_rows(self) -> list[Term]:
        self.notes.append("The vectors came without word counts: queries are among each language's first 2,000 words.")
        return [Term(label, space.language) for space in self.first.spaces for label in space.vocabulary.labels[:2000]]

    def _intruders(self) -> list[Term]:
        """Words whose count is within 1,000 of the average, or further where too few are."""
        distances = {term: abs(count - self.average) for term, count in self.counts.items() if _is_word(term)}
        enough = min(len(distances), 1 + len(self.models) * (max(INTRUDER_SIZES) + 1))
        reach = INTRUDER_BAND
        while len(pool := [term for term, distance in distances.items() if distance <= reach]) < enough:
            reach *= 2
        if reach > INTRUDER_BAND and self.design.intruder_queries:
            self.notes.append(
                f"Too few words have a count within {INTRUDER_BAND:,} of the average of {self.average:,.0f}, "
                f"so the band for intruders was widened to {reach:,}."
            )
        return pool

    def _intruder(self, taken: set[str]) -> Term:
        """A word that is not `taken`, and is then. For people it is new to the draw, as long as any is left."""
        start = self.random.randrange(max(len(self.intruders), 1))
        for avoided in (self.used_intruders, set()):
            for step in range(len(self.intruders)):
                term = self.intruders[start - step]
                if (spelling := _spelling(term)) not in taken and (self.same_intruders or spelling not in avoided):
                    taken.add(spelling)
                    self.used_intruders.add(spelling)
                    return term
        raise InputError("The vocabulary is too small for intruder tasks: every word is a neighbour of the query.")

    def _in_band(self, term: Term) -> bool:
        return count_band(self.counts[term], self.average) == self.design.band

    def _known_to_all(self, term: Term) -> bool:
        rows = ((model, row_of(model, term)) for model in self.models.values())
        return all(row is not None and model.space(term.language).matrix[row].any() for model, row in rows)


def _is_word(term: Term) -> bool:
    """Numbers, codes and single letters make poor questions."""
    return len(term.text) > 2 and term.text.replace("-", "").isalpha()


def _spelling(term: Term) -> str:
    return term.text.lower()
