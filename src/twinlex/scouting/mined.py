"""The terms that lead from a brief toward solutions, from the passages of an index that cover it best."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from twinlex.answers import Result
from twinlex.arrays import Floats
from twinlex.lexicon.weights import refuse_unknown
from twinlex.model import Model
from twinlex.scouting import leads
from twinlex.scouting.brief import Brief, BriefConcept
from twinlex.scouting.means import means_features
from twinlex.search import Index
from twinlex.search.concepts import WeightedConcept
from twinlex.search.leads import Candidates
from twinlex.search.mining import MinedTerm, Mining

RANKER = "scout with an index"
_PASSAGES, _STRICTNESS, _TERMS, _FROM_MODEL = 150, 1, 300, 60
_WITHOUT_ASSOCIATIONS = {"share": 1.0, "precision": 1.0}
_FAINT = 0.01
_MODEL_FLOOR = 8
"""How far below its best lead the model puts a term that it did not reach, in log odds."""


@dataclass(frozen=True, eq=False)
class Mined:
    """The candidates of one language."""

    mining: Mining
    terms: list[MinedTerm]
    vectors: Floats
    features: dict[str, Floats]


def mined_leads(index: Index, brief: Brief, k: int) -> Iterator[Result]:
    weights = leads.weights_of(index.model, RANKER) or _WITHOUT_ASSOCIATIONS
    for language, found in sorted(mined(index, brief).items(), key=lambda item: item[0] != brief.language):
        refuse_unknown(weights, found.features)
        log_odds = np.sum([weight * found.features[name] for name, weight in weights.items()], axis=0)
        chosen = leads.varied(brief, language, [term.text for term in found.terms], found.vectors, log_odds)
        for place, score in islice(chosen, k):
            term, mining = found.terms[place], found.mining
            yield Result(
                term.text,
                language,
                round(score, 4),
                mining.subindex.frequency(term.stems),
                relation=leads.relation(brief, term.text, language),
                example=mining.example(term),
                years=mining.years(term) or None,
            )


def mined(index: Index, brief: Brief) -> dict[str, Mined]:
    model, concepts = index.model, [concept for one in brief.wanted for concept in _worded(index.model, one)]
    weights = leads.weights_of(model)
    associated = leads.candidates(model, brief) if weights else {}
    model_odds = {code: some.log_odds(weights) for code, some in associated.items() if weights}
    sides = {}
    for space in model.spaces:
        code = space.language
        mining = index.mine(concepts, code, passages=_PASSAGES, terms=_TERMS, strictness=_STRICTNESS)
        best = associated[code].rows[np.argsort(-model_odds[code])[:_FROM_MODEL]].tolist() if weights else []
        suggested = [space.vocabulary.labels[row] for row in best]
        sides[code] = Candidates(space, mining, suggested, brief.vector(code), associated.get(code))
    found = {}
    for (code, ours), theirs in zip(sides.items(), reversed(sides.values()), strict=True):
        if not ours.mining.passages or not ours.terms:
            continue
        features, vectors = ours.features(theirs, code == brief.language), ours.vectors
        features["covering share"] = _covering_share(ours.mining, ours.terms)
        concept_vectors = np.array([one.vectors[code] for one in brief.concepts])
        cosines = np.maximum(vectors @ concept_vectors.T, 0)
        features["joint cosine"] = np.log(cosines + 10 * _FAINT) @ [one.weight for one in brief.concepts]
        if weights:
            odds = dict(zip(associated[code].rows.tolist(), model_odds[code].tolist(), strict=True))
            top = max(odds.values(), default=0)
            own = np.array([odds.get(term.row, -np.inf) - top for term in ours.terms], np.float32)
            features["model"] = np.maximum(own, -_MODEL_FLOOR)
            features["reached"] = np.isfinite(own).astype(np.float32)
            features |= means_features(model, vectors, [term.key for term in ours.terms], _relative(ours.cosines))
        kept = np.flatnonzero(ours.well_formed & np.array([term.frequency > 0 for term in ours.terms]))
        columns = {name: values[kept] for name, values in features.items()}
        found[code] = Mined(ours.mining, [ours.terms[place] for place in kept], vectors[kept], columns)
    return found


def _relative(cosines: Floats) -> Floats:
    return np.clip(cosines / max(float(cosines.max()), _FAINT), 0, 1)


def _worded(model: Model, concept: BriefConcept) -> Iterator[WeightedConcept]:
    for part in concept.parts:
        terms = [
            (model.space(code).vocabulary.labels[row], code, chance)
            for code, members in part.members.items()
            for row, chance in members.items()
        ]
        named = [(term.text, term.language, 1.0) for term in concept.terms] if concept.subject.whole else []
        yield WeightedConcept([*terms, *named], part.weight)


def _covering_share(mining: Mining, terms: list[MinedTerm]) -> Floats:
    """The term's share of the passages, where those count most that leave no concept out."""
    weights = np.array([concept.weight for concept in mining.concepts], np.float32)
    coverage = np.array([passage.coverage for passage in mining.passages]) @ (weights / max(weights.sum(), _FAINT))
    strict = mining.weights * coverage**4
    shares = np.array([strict[term.passages].sum() for term in terms], np.float32)
    return np.asarray(np.log(shares / max(strict.sum(), 1e-9) + _FAINT), np.float32)
