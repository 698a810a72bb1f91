"""Words that tell what the words near them are for. A language's folder may list them in `cues.toml`."""

import tomllib
from dataclasses import dataclass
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


@cache
def cues(code: str) -> Cues:
    path = Path(__file__).parent / code / "cues.toml"
    lists = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
    return Cues(**{name: frozenset(words.split()) for name, words in lists.items()})
