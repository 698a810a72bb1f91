"""The terms that lead from a brief toward solutions, as a model alone knows them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import exp

import numpy as np

from twinlex.answers import Relation, Result
from twinlex.arrays import Floats
from twinlex.model import Model
from twinlex.query.activation import Candidates, activate, associations_of
from twinlex.query.variety import varied
from twinlex.scouting.brief import Brief
from twinlex.scouting.means import means_features

RANKER = "scout"
_POOL = 600
_LIKENESS_COST, _ALIKE = 2.0, 0.5
"""In log odds, for each unit of cosine beyond that with a lead before it."""
_SHARED_WORD_COST = 0.5
_SCORE_SOFTNESS = 3
_NEAR_ENOUGH, _FAINT_JOINT, _FAINT_INDIRECT = 1.2, 0.02, 0.1


def weights_of(model: Model, ranker: str = RANKER) -> dict[str, float] | None:
    associations = [associations_of(space) for space in model.spaces]
    return associations[0].weights.get(ranker) if associations[0] and associations[1] else None


def model_leads(model: Model, brief: Brief, k: int) -> Iterator[Result]:
    if (weights := weights_of(model)) is None:
        yield from model.suggest([f"{one.terms[0].language}:{one.terms[0].text}" for one in brief.wanted], k=k)
        return
    for language, found in sorted(candidates(model, brief).items(), key=lambda item: item[0] != brief.language):
        space = model.space(language)
        labels = [space.vocabulary.labels[row] for row in found.rows.tolist()]
        for place, score in islice(
            chosen(brief, language, labels, space.matrix[found.rows], found.log_odds(weights)), k
        ):
            yield space.result(int(found.rows[place]), score, relation=relation(brief, labels[place], language))


def candidates(model: Model, brief: Brief) -> dict[str, Candidates]:
    spaces = {space.language: space for space in model.spaces}
    concepts = [part for one in brief.concepts for part in one.parts]
    found = activate(spaces, concepts, {code: brief.vector(code) for code in spaces}, _POOL)
    for code, some in found.items():
        keys = [spaces[code].vocabulary.terms[row] for row in some.rows.tolist()]
        features, nearness = some.features, np.clip(some.features["relative joint"], 0, _NEAR_ENOUGH)
        features.update(means_features(model, spaces[code].matrix[some.rows], keys, nearness))
        features["log joint"] = np.log(features["joint in either language"] + _FAINT_JOINT)
        features["log indirect"] = np.log(features["relative indirect"] + _FAINT_INDIRECT)
    return found


def chosen(
    brief: Brief, language: str, labels: Sequence[str], vectors: Floats, log_odds: Floats
) -> Iterator[tuple[int, float]]:
    """The place and score of each lead. None repeats the brief, and each counts against those that are like it."""
    likeness, shared = np.zeros(len(labels), np.float32), np.zeros(len(labels))
    words, best = [f" {label.lower()} " for label in labels], None

    def cost(place: int) -> float:
        return float(_LIKENESS_COST * likeness[place] + _SHARED_WORD_COST * shared[place])

    for place in varied(log_odds, cost):
        if _is_new(brief, labels[place], language):
            merit = log_odds.item(place) - cost(place)
            best = merit if best is None else best
            yield place, exp((merit - best) / _SCORE_SOFTNESS)
            likeness = np.maximum(likeness, vectors @ vectors[place] - _ALIKE)
            shared += [one in words[place] or words[place] in one for one in words]


def relation(brief: Brief, term: str, language: str) -> Relation:
    """To the first concept to which it has a closer one than being related."""
    found = (one.subject.relations.of(term, language) for one in brief.wanted)
    return next((one for one in found if one != "related"), "related")


def _is_new(brief: Brief, term: str, language: str) -> bool:
    """Neither a concept, shown already, nor a kind of what the brief rules out."""
    for concept in brief.concepts:
        relations = concept.subject.relations
        barred = ("same", "narrower") if concept.role == "excluded" else ("same",)
        shown = any(one.language == language and one.text.lower() == term.lower() for one in concept.terms)
        if shown or relations.is_part(term, language) or relations.is_rejected(term, language):
            return False
        if relations.of(term, language) in barred:
            return False
    return True
