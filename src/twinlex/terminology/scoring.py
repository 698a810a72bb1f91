"""A small network for words and one for phrases, in each language. benchmarks/fit_terms.py fits them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from twinlex.arrays import Floats
from twinlex.terminology.candidates import Candidates, find_candidates
from twinlex.terminology.features import Column, FeatureExtractor
from twinlex.terminology.words import Words

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SALIENCE = 0.25
"""Log odds for each factor of e in a count. Of two good terms, the one that the text is about comes first."""
FOREIGN_PENALTY = 4.0
"""Log odds against what stands only in passages of another language. The labelled texts have none to fit it on."""


@dataclass(frozen=True)
class Network:
    """One hidden layer, of tanh units."""

    inputs: dict[str, list[float]]
    """Each feature's weight in each unit."""
    biases: list[float]
    outputs: list[float]
    intercept: float

    def log_odds(self, features: Mapping[str, Column]) -> Floats:
        columns = np.array([features[name] for name in self.inputs], np.float32)
        hidden = columns.T @ np.array(list(self.inputs.values()), np.float32) + np.array(self.biases, np.float32)
        return np.asarray(np.tanh(hidden) @ np.array(self.outputs) + self.intercept, np.float32)


Weights = Mapping[str, Network]
"""For "word" and for "phrase"."""


@dataclass(frozen=True, eq=False)
class Scored:
    candidates: Candidates
    scores: Floats
    """From 0 to 1."""


@cache
def default_weights() -> dict[str, dict[str, Network]]:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, dict[str, Network]])


def kind(candidates: Candidates) -> str:
    return "word" if candidates.length == 1 else "phrase"


def scored_candidates(words: Words, weights: Weights | None = None) -> list[Scored]:
    weights = weights or default_weights()[words.tokens.language.code]
    extractor, found = FeatureExtractor(words), []
    for candidates in find_candidates(words):
        odds = weights[kind(candidates)].log_odds(dict(extractor.features(candidates)))
        foreign = candidates.mean(extractor.in_foreign_passage[candidates.places])
        odds += SALIENCE * np.log(candidates.counts) - FOREIGN_PENALTY * foreign
        found.append(Scored(candidates, ((1 + np.tanh(odds / 2)) / 2).astype(np.float32)))
    return found
