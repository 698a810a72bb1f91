"""Two languages in one space, and the questions that they answer."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any, cast, get_args

import xxhash

from twinlex.answers import Answer, Pair, Result
from twinlex.arrays import Floats, Ints
from twinlex.errors import InputError
from twinlex.glossary import Glossary
from twinlex.glossary.decisions import Decisions
from twinlex.lang.codes import language_code
from twinlex.lexicon.space import Space
from twinlex.query.engine import QueryEngine
from twinlex.query.lookup import translate
from twinlex.query.parser import QueryParser
from twinlex.query.related import suggest
from twinlex.query.resolver import Match
from twinlex.query.translation import Retrieval
from twinlex.storage import StrPath, folder_kind, open_folder, write_folder
from twinlex.text import TextRules

STARTER = Path(__file__).parent / "starter"
MOST_RESULTS = 10_000
_GLOSSARY_PARTS = ("pairs", "rejected", "learned")


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Made by `build`, `align` or `load`. Any number of threads may ask it at once.

    What it has learned never changes. The user's decisions lie over that, and count from the moment they are made.
    """

    spaces: tuple[Space, Space]
    rules: TextRules
    glossary: Glossary | None = None
    info: dict[str, Any] = field(default_factory=dict)
    """How it was made, and how good it was found to be."""
    path: Path | None = None
    _fingerprint: str | None = None
    decisions: Decisions | None = None
    """A model that was never saved, and has no base, has none."""
    documents: Ints | None = None
    """A hash of each document that it learned from, so that a build on it does not count one twice."""

    def __repr__(self) -> str:
        return f"<Model {', '.join(f'{space.language}: {len(space.vocabulary):,} terms' for space in self.spaces)}>"

    @property
    def languages(self) -> tuple[str, str]:
        return self.spaces[0].language, self.spaces[1].language

    @property
    def ranker(self) -> bool:
        """Whether translations are ranked by all features, with confidences, or by the vectors alone."""
        return self.spaces[0].analysis is not None

    def space(self, language: str) -> Space:
        if (code := language_code(language)) not in self.languages:
            raise InputError(f"This model has the languages {' and '.join(self.languages)}, not {language}.")
        return self.spaces[self.languages.index(code)]

    def suggest(
        self,
        terms: str | Sequence[str],
        *,
        source: str | None = None,
        k: int = 10,
        avoid: str | Sequence[str] = (),
        breadth: float = 0.5,
    ) -> Answer:
        """k related terms in each language, for the terms taken together. A term may be a whole sentence.

        `avoid` steers away from terms. `breadth` runs from 0, close synonyms, to 1, loosely related.
        "de:Mutter" names one term's language, and `source` that of all.
        """
        if not 0 <= breadth <= 1:
            raise InputError(f"breadth must be from 0 to 1, not {breadth}.")
        return suggest(self.engine, _listed(terms), _listed(avoid), self._sources(source, None), _checked(k), breadth)

    def translate(
        self,
        term: str,
        *,
        source: str | None = None,
        to: str | None = None,
        k: int = 10,
        retrieval: Retrieval | None = None,
        use_glossary: bool = True,
    ) -> Answer:
        """The k likeliest translations. With `retrieval`, the vectors alone rank them, and no glossary applies."""
        return self.translate_many([term], source=source, to=to, k=k, retrieval=retrieval, use_glossary=use_glossary)[0]

    def translate_many(
        self,
        terms: Iterable[str],
        *,
        source: str | None = None,
        to: str | None = None,
        k: int = 10,
        retrieval: Retrieval | None = None,
        use_glossary: bool = True,
    ) -> list[Answer]:
        """`translate` for each term, faster than one by one."""
        if retrieval not in (None, *get_args(Retrieval)):
            raise InputError(f"retrieval must be cosine or csls, not {retrieval!r}.")
        return translate(self.engine, _listed(terms), self._sources(source, to), _checked(k), retrieval, use_glossary)

    def complete(self, prefix: str, k: int = 10) -> list[Result]:
        """The most frequent terms of either language that begin with `prefix`."""
        start = self.rules.fold(prefix).lstrip()
        found = [
            space.result(row, 1.0)
            for space in self.spaces
            for row in self._undecided.sides[space.language].completer.rows(start, k)
        ]
        return sorted(found, key=lambda result: -result.count)[: _checked(k)]

    def pairs(self, min_confidence: float = 0.8) -> Iterator[Pair]:
        """The glossary's and the accepted pairs, then the learned ones from the surest down to `min_confidence`."""
        return self.engine.pairs(min_confidence)

    def vector(self, term: str, language: str) -> Floats | None:
        """The term's vector of length 1 in the shared space, inferred from its parts if need be."""
        reading = self.parser.resolvers[self.space(language).language].read(term, Match.PARTS)
        return None if reading is None else reading.vector

    def decide(self, terms: Mapping[str, str], accepted: bool | None) -> None:
        """Accept or reject a pair such as {"de": "Welle", "en": "shaft"}, or with None take that back.

        It holds for all forms of both terms, and replaces a decision about other forms of them.
        """
        self.decide_many([(terms, accepted)])

    def decide_many(self, decisions: Iterable[tuple[Mapping[str, str], bool | None]]) -> None:
        """`decide` for each pair: all of them or, if one is wrong, none."""
        if self.decisions is None or self.path is None:
            raise InputError("Decisions are kept beside a saved model. Save this one, and load it.")

        def identities(terms: Mapping[str, str]) -> Iterator[tuple[str, ...]]:
            return product(*(space.forms.aliases(self.rules.key(terms[space.language])) for space in self.spaces))

        earlier = defaultdict(list)
        for decision in self.decisions.read(self.languages):
            for identity in identities(decision.terms):
                earlier[identity].append(decision.terms)
        changes: list[tuple[Mapping[str, str], bool | None]] = []
        for terms, accepted in decisions:
            if terms.keys() != set(self.languages):
                raise InputError(f"A pair needs one term for {self.languages[0]} and one for {self.languages[1]}.")
            if not all(any(map(str.isalnum, term)) for term in terms.values()):
                raise InputError("Each term needs a letter or a digit.")
            changes += [(other, None) for identity in identities(terms) for other in earlier.pop(identity, ())]
            changes.append((terms, accepted))
        self.decisions.record_many(changes)

    def with_decisions(self, decisions: Decisions | None) -> "Model":
        """The same model under other decisions."""
        other = replace(self, decisions=decisions)
        other.__dict__["_undecided"] = self._undecided
        return other

    @property
    def revision(self) -> Hashable:
        """Differs whenever the decisions do. Whoever remembers answers must compare it."""
        return self.decisions and self.decisions.revision()

    @property
    def parser(self) -> QueryParser:
        return self._undecided.parser

    @property
    def engine(self) -> QueryEngine:
        """Under the decisions as they are now."""
        if self.decisions is None:
            return self._undecided
        revision, engine = self.__dict__.get("_decided", (None, None))
        if (current := self.revision) != revision or engine is None:
            engine = self._undecided.decided(self.decisions.glossary(self.languages))
            self.__dict__["_decided"] = current, engine
        return cast(QueryEngine, engine)

    def save(self, path: StrPath, *, quantised: bool = False) -> None:
        """`quantised` stores a byte for each dimension, which is a quarter of the size. The decisions go along."""
        glossary = self._glossary
        with write_folder(path, "model") as folder:
            folder.meta.update(languages=self.languages, rules=self.rules.to_json(), info=self.info)
            folder.meta["fingerprint"] = self.fingerprint
            folder.json("glossary", {kind: getattr(glossary, kind) for kind in _GLOSSARY_PARTS})
            if self.documents is not None:
                folder.array("documents", self.documents)
            for space in self.spaces:
                space.write(folder.part(space.language), quantised=quantised)
            if self.decisions is not None:
                Decisions(path).adopt(self.decisions)

    @cached_property
    def fingerprint(self) -> str:
        """Tells this model from any other, and survives saving and loading."""
        if self._fingerprint:
            return self._fingerprint
        digest = xxhash.xxh3_64(repr(self._glossary).encode())
        for space in self.spaces:
            digest.update("\n".join((space.language, *space.vocabulary.terms)).encode())
            digest.update(space.matrix[:: max(1, len(space.matrix) // 4096)].tobytes())
        return digest.hexdigest()

    @property
    def _glossary(self) -> Glossary:
        return Glossary(self.languages) if self.glossary is None else self.glossary.oriented(*self.languages)

    @cached_property
    def _undecided(self) -> QueryEngine:
        return QueryEngine.of(self.spaces, self.rules, self._glossary)

    def _sources(self, source: str | None, to: str | None) -> list[str]:
        """The languages that a query may be in."""
        target = to and self.space(to).language
        possible = [one for one in ([self.space(source).language] if source else self.languages) if one != target]
        if not possible:
            raise InputError(
                f"Nothing to translate from {source} to {to}. For related terms in one language, use suggest."
            )
        return possible


def load(path: StrPath | None = None) -> Model:
    """A saved model. Without a path, or with "starter", the bundled one."""
    path = model_path(path)
    folder = open_folder(path, "model")
    first, second = folder.meta["languages"]
    stored = folder.json("glossary")
    return Model(
        (Space.read(folder.part(first)), Space.read(folder.part(second))),
        TextRules.from_json(folder.meta["rules"]),
        Glossary((first, second), *(tuple(map(tuple, stored.get(kind, ()))) for kind in _GLOSSARY_PARTS)),
        folder.meta["info"],
        path,
        folder.meta["fingerprint"],
        Decisions(path),
        folder.array("documents") if folder.has("documents") else None,
    )


def model_path(path: StrPath | None) -> Path:
    """ "starter" names the bundled model, unless a model of that name lies in the working folder."""
    return STARTER if path is None or (str(path) == "starter" and not folder_kind(path)) else Path(path)


def _listed(terms: str | Iterable[str]) -> list[str]:
    return [terms] if isinstance(terms, str) else list(terms)


def _checked(k: int) -> int:
    if not 1 <= k <= MOST_RESULTS:
        raise InputError(f"k must be from 1 to {MOST_RESULTS:,}, not {k}.")
    return k
