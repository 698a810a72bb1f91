"""A language's rules as data. A model stores them, so that an upgrade cannot change how it reads a term."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import Any, Self

import msgspec

from twinlex.errors import InputError

Words = frozenset[str]
Edits = tuple[tuple[str, str], ...]
"""Pairs of what is written and what replaces it."""

PAST, PRESENT = 1, 2
_PLAIN_ROOT_LENGTH = 6
_SHORTEST_STEM = 4
_MOST_RESPELLINGS = 32
_SOUNDS = """sch>s sh>s ph>f th>t pf>p ck>k tz>t ce>se ci>si cy>si c>k z>s y>i qu>kw v>w ll>l mm>m nn>n pp>p rr>r ss>s
    tt>t ff>f ee>e oo>o ou>u ->"""
# Where Snowball has a stemmer, and which of those languages write compounds as one word.
_STEMMERS = """ar=arabic da=danish el=greek es=spanish fi=finnish fr=french hu=hungarian it=italian nl=dutch
    no=norwegian pt=portuguese ro=romanian ru=russian sv=swedish ta=tamil tr=turkish"""
_CLOSE_COMPOUNDS = frozenset({"da", "fi", "nl", "no", "sv"})


class WordClass(IntEnum):
    """A stand-in for the part of speech, read off the corpus."""

    UNKNOWN = 0
    NOUN = 1
    VERB = 2
    MIXED = 3
    """Used as noun and as verb or, where nouns have capitals, a participle."""
    OTHER = 4


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    """The defaults are the plain rules of a language that has no `rules.toml`."""

    code: str
    stemmer: str | None = None
    """Snowball's name for the language."""
    capitalises_nouns: bool = False
    closes_compounds: bool = False
    borrows_from: str | None = None
    """The language whose technical terms it often takes over as they are."""
    hyphen_parts_words: bool = False
    """ "heat-exchanger" is the phrase "heat exchanger"."""

    stopwords: Words = frozenset()
    articles: Words = frozenset()
    numerals: Words = frozenset()
    question_words: Words = frozenset()
    """Technical terms on their own, but not in a question."""
    connectors: Words = frozenset({"per", "pro"})
    """Function words that may stand inside a term."""
    conjunctions: Words = frozenset()
    genitive: str | None = None
    """The word behind which a phrase has its modifier: degree of freedom."""
    other_genitives: Words = frozenset()
    """Such words that are understood, but never written: Tiefe des Bohrlochs."""

    noun_endings: Edits = ()
    ambiguous_endings: Edits = ()
    """They make a plural, but as often another word: Schrank and Schranke."""
    adjective_endings: Edits = ()
    """The first is used before a noun whose gender is not known."""
    participles: str | None = None
    """A pattern whose first group matches past participles, and whose second matches present ones."""
    adjectives: str | None = None
    """A pattern for the endings that mark an adjective."""
    negations: str | None = None
    """A pattern for a negated word. Where its group matches, that must be a known word."""
    negatives: str | None = None
    """A pattern for whatever may express a negation in a term."""
    agreements: Edits = ()
    """A pattern for nouns whose ending tells their gender, and what an adjective ends in before them."""

    plain_letters: Mapping[str, str] = field(default_factory=lambda: {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
    variants: Edits = ()
    """Patterns that turn a regional spelling into the standard one."""
    sounds: Edits = tuple((pair.partition(">")[0], pair.partition(">")[2]) for pair in _SOUNDS.split())

    suffixes: tuple[str, ...] = ()
    word_edits: Edits = ()
    """Patterns applied before the suffix is cut off, and `root_edits` after it."""
    root_edits: Edits = ()
    root_letters: Mapping[str, str] = field(default_factory=dict)
    kept_of_suffixes: Mapping[str, str] = field(default_factory=dict)

    stem_edits: Edits = ()
    """Patterns applied before Snowball, so that Waerme is found as Wärme."""

    shortest_compound: int = 7
    links: Edits = (("", ""),)
    """What a compound adds to its modifier, and what it drops."""
    joints: Edits = ()
    """Patterns that make a modifier of a word whose compounds are not known. The first that fits applies."""
    bound_endings: Words = frozenset()
    bound_prefixes: Words = frozenset()
    """They look like a compound's head or modifier, and are none."""
    participle_heads: Words = frozenset()
    """They are a head only where no verb comes before them: Rohrende, but not drehende."""
    particles: Words = frozenset()
    """Function words that may be a modifier."""
    short_words: Words = frozenset()
    """Real words of two letters."""
    deverbal_endings: tuple[str, ...] = ()
    infinitive_ending: str = ""
    dropped_verb_prefixes: tuple[str, ...] = ()
    """Compounds often drop these from their head: a Wärmetauscher is an Austauscher."""

    def __repr__(self) -> str:
        return f"<Language {self.code}>"

    def to_json(self) -> dict[str, Any]:
        values = {one.name: getattr(self, one.name) for one in fields(self)}
        return {name: sorted(value) if isinstance(value, frozenset) else value for name, value in values.items()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        if unknown := stored.keys() - {one.name for one in fields(cls)}:
            raise InputError(f"This twinlex does not know the language rule {min(unknown)!r}. Upgrade twinlex.")
        return msgspec.convert(stored, cls)

    def loose(self, key: str) -> str:
        """Equal for "wälzlager", "waelzlager" and "wälz-lager"."""
        for letter, plain in self._loose_letters:  # Several times as quick as `translate`.
            key = key.replace(letter, plain)
        return key

    def standard(self, key: str) -> str:
        """Equal for "fibre" and "fiber"."""
        return _edited(key, self._variants) if self.variants and self._any_variant.search(key) else key

    def respellings(self, key: str) -> Iterator[str]:
        """The key itself, then what its writer may have meant: "schweißen" for "schweissen"."""
        meant = self._respellings
        pieces = [(one, meant[one]) if place % 2 else (one,) for place, one in enumerate(self._respellable.split(key))]
        return map("".join, islice(product(*pieces), _MOST_RESPELLINGS))

    def uninflected(self, word: str, endings: Edits | None = None, shortest: int = _SHORTEST_STEM) -> Iterator[str]:
        """What remains of the word without each ending that it may have."""
        for ending, restored in self._endings if endings is None else endings:
            if word.endswith(ending) and len(word) - len(ending) >= shortest:
                yield word.removesuffix(ending) + restored

    @cached_property
    def sound(self) -> Callable[[str], str]:
        """A rough spelling that cognates share: "kalibrierung" and "calibration" both start "kalibr"."""

        @lru_cache(maxsize=1 << 18)
        def sound(key: str) -> str:
            plain = unicodedata.normalize("NFKD", key.replace("ß", "s")).encode("ascii", "ignore").decode() or key
            for written, spoken in self.sounds:
                plain = plain.replace(written, spoken)
            return plain

        return sound

    def participle(self, word: str) -> int:
        """PAST, PRESENT or 0, as far as the spelling tells."""
        match = self._participle.fullmatch(word)
        return (match and match.lastindex) or 0

    def root_and_suffix(self, word: str) -> tuple[str, str]:
        """The root is shared by relatives: schweißen, Schweißer and geschweißt; weld, welder and welding."""
        if not self.suffixes:
            return word[:_PLAIN_ROOT_LENGTH], word[_PLAIN_ROOT_LENGTH:][-3:]
        word = _edited(word, self._word_edits)
        root, suffix = match.groups() if (match := self._suffixed.fullmatch(word)) else (word, "")
        root = self.loose(root.translate(self._root_letters)) + self.kept_of_suffixes.get(suffix, "")
        return _edited(root, self._root_edits), suffix

    def looks_adjectival(self, word: str) -> bool:
        return bool(self.adjectives and re.search(self.adjectives, word))

    def agreement(self, noun: str) -> str | None:
        return next((ending for pattern, ending in self.agreements if re.search(pattern, noun)), None)

    def joint(self, word: str) -> str:
        return next((re.sub(pattern, joint, word) for pattern, joint in self.joints if re.search(pattern, word)), word)

    def unspelled(self, word: str) -> str:
        return _edited(word, self._stem_edits)

    def is_noun(self, word_class: int) -> bool:
        return word_class == WordClass.NOUN or (word_class == WordClass.MIXED and not self.capitalises_nouns)

    def modifier_first(self, words: list[str]) -> list[str]:
        """ "degree of freedom" as "freedom degree"."""
        return words if (at := self.genitive_at(words)) is None else words[at + 1 :] + words[:at]

    def genitive_at(self, words: list[str]) -> int | None:
        inner = range(1, len(words) - 1)
        return next((at for at in inner if words[at] == self.genitive or words[at] in self.other_genitives), None)

    def __getstate__(self) -> dict[str, Any]:
        return {one.name: getattr(self, one.name) for one in fields(self)}  # Without the caches.

    @cached_property
    def _endings(self) -> Edits:
        return tuple(dict.fromkeys((*self.noun_endings, *self.ambiguous_endings, *self.adjective_endings)))

    @cached_property
    def _loose_letters(self) -> Edits:
        return (*self.plain_letters.items(), ("-", ""), (" ", ""))

    @cached_property
    def _root_letters(self) -> dict[int, str]:
        return str.maketrans(dict(self.root_letters))

    @cached_property
    def _respellings(self) -> dict[str, str]:
        return {plain: letter for letter, plain in self.plain_letters.items()} | {"ß": "ss", "-": "", " ": ""}

    @cached_property
    def _respellable(self) -> re.Pattern[str]:
        return re.compile(f"({'|'.join(self._respellings)})")

    @cached_property
    def _participle(self) -> re.Pattern[str]:
        return re.compile(self.participles or "(?!)")

    @cached_property
    def _suffixed(self) -> re.Pattern[str]:
        return re.compile(rf"(.{{3,}}?)({'|'.join(self.suffixes)})")

    @cached_property
    def _any_variant(self) -> re.Pattern[str]:
        return re.compile("|".join(pattern for pattern, _ in self.variants))

    _variants = cached_property(lambda self: compiled(self.variants))
    _word_edits = cached_property(lambda self: compiled(self.word_edits))
    _stem_edits = cached_property(lambda self: compiled(self.stem_edits))
    _root_edits = cached_property(lambda self: compiled(self.root_edits))


@cache
def language(code: str) -> Language:
    """The rules that new models get."""
    if not (path := Path(__file__).parent / code / "rules.toml").is_file():
        stemmer = dict(pair.split("=") for pair in _STEMMERS.split()).get(code)
        return Language(code, stemmer, closes_compounds=code in _CLOSE_COMPOUNDS)
    import tomllib

    rules = tomllib.loads(path.read_text("utf-8"))
    lists = {one.name for one in fields(Language) if isinstance(one.default, frozenset | tuple)}
    split = {name: value.split() for name, value in rules.items() if name in lists and isinstance(value, str)}
    return Language.from_json({"code": code} | rules | split)


def compiled(edits: Edits) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in edits]


def _edited(word: str, edits: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in edits:
        word = pattern.sub(replacement, word)
    return word
