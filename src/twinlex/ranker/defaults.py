"""The weights that new models get. `benchmarks/fit_weights.py` writes them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from twinlex.lexicon.weights import Reranker, Weights

FOLDER = Path(__file__).with_name("weights")
_FITTED = "de-en"


def default_weights(languages: tuple[str, str], kind: Literal["seen", "inferred"]) -> Weights:
    """For terms of the corpus, or for words that it lacks."""
    return Weights(**_stored(languages)[kind])


def default_reranker(source: str, target: str) -> Reranker:
    """Only a pair of languages with rules of its own has cognates."""
    rules = FOLDER / f"{'-'.join(sorted((source, target)))}-cognates.toml"
    cognates = tomllib.loads(rules.read_text("utf-8"))[source] if rules.is_file() else {}
    return Reranker(cognates=cognates, **_stored((source, target))["reranker"])


@cache
def _stored(languages: tuple[str, str]) -> Any:
    """A pair of languages that has no weights of its own borrows those of German and English."""
    own = FOLDER / f"{'-'.join(sorted(languages))}.json"
    return msgspec.json.decode((own if own.is_file() else FOLDER / f"{_FITTED}.json").read_bytes())
