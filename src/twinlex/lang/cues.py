"""Words that tell what the words near them are for. A language's folder may list them in `cues.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

Words = frozenset[str]


@dataclass(frozen=True)
class Cues:
    instrumental: Words = frozenset()
    """A means or an example follows them."""
    publishing: Words = frozenset()
    """They speak of a text and its makers, not of its subject."""
    vague: Words = frozenset()
    """No term begins with them."""
    means: Words = frozenset()
    """The most general nouns for a means to an end."""
    idle: Words = frozenset()
    """In a brief they say nothing about its subject."""
    excluding: Words = frozenset()
    """What follows them in a brief is what a solution must do without."""
    infinitive_marker: str = ""
    """Where a clause ends in its verb, the word that makes that verb part of what is excluded."""
    aims: Mapping[str, str] = field(default_factory=dict)
    """The aim that each plain verb states. An aim has one name in all languages."""
    nouns: Mapping[str, list[str]] = field(default_factory=dict)
    """What engineers call each aim. They name no means to it."""


@cache
def cues(code: str) -> Cues:
    path = Path(__file__).parent / code / "cues.toml"
    lists = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
    worded = lists.pop("aims", {})
    aims = {verb: aim for aim, words in worded.items() for verb in words["verbs"].split()}
    nouns = {aim: words["nouns"].split() for aim, words in worded.items()}
    marker = lists.pop("infinitive_marker", "")
    sets = {name: frozenset(words.split()) for name, words in lists.items()}
    return Cues(**sets, infinitive_marker=marker, aims=aims, nouns=nouns)
