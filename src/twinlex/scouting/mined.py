"""The terms that lead from a brief toward solutions, from the passages of an index that cover it best."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from twinlex.answers import Result, Term
from twinlex.arrays import Floats
from twinlex.lang.cues import cues
from twinlex.lexicon.weights import refuse_unknown
from twinlex.model import Model
from twinlex.query.activation import Concept
from twinlex.query.subject import Subject
from twinlex.scouting import leads
from twinlex.scouting.brief import Brief, BriefConcept
from twinlex.scouting.means import means_features
from twinlex.search import Index
from twinlex.search.concepts import WeightedConcept
from twinlex.search.leads import Candidates
from twinlex.search.mining import MinedTerm, Mining

RANKER = "scout with an index"
_PASSAGES, _STRICTNESS, _TERMS, _FROM_MODEL = 200, 1, 400, 80
_WITHOUT_ASSOCIATIONS = {"share": 1.0, "precision": 1.0}
_LEVELLING, _AIM, _UNKNOWN = 0.5, 1.5, 0.7
"""The index weighs rare words itself, so the weights count by this power. Aims are common words, and get more."""
_FOR_PIECES, _SURE_SPLIT = 0.5, 0.8
_THIN_COST, _FEW_WORKS, _LEADS_OF_A_WORK = 1.5, 2, 2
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
    stored = leads.weights_of(index.model, RANKER)
    for language, found in sorted(mined(index, brief).items(), key=lambda item: item[0] != brief.language):
        weights = stored if stored and "model" in found.features else _WITHOUT_ASSOCIATIONS
        refuse_unknown(weights, found.features)
        log_odds = np.sum([weight * found.features[name] for name, weight in weights.items()], axis=0)
        log_odds = log_odds - _thinness(found, log_odds)
        chosen = leads.chosen(brief, language, [term.text for term in found.terms], found.vectors, log_odds)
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
    usual = float(np.mean([one.weight for one in concepts]))
    concepts += [WeightedConcept([(word, brief.language or "", 1.0)], _UNKNOWN * usual) for word in brief.unknown]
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
        concept_vectors = np.array([one.vectors[code] for one in brief.concepts])
        cosines = np.maximum(vectors @ concept_vectors.T, 0)
        features["joint cosine"] = np.log(cosines + 10 * _FAINT) @ [one.weight for one in brief.concepts]
        if weights and len(associated[code].rows):
            odds = dict(zip(associated[code].rows.tolist(), model_odds[code].tolist(), strict=True))
            top = max(odds.values(), default=0)
            own = np.array([odds.get(term.row, -np.inf) - top for term in ours.terms], np.float32)
            features["model"] = np.maximum(own, -_MODEL_FLOOR)
            features |= means_features(model, vectors, [term.key for term in ours.terms], _relative(ours.cosines))
        kept = np.flatnonzero(ours.well_formed & np.array([_is_term(term, code) for term in ours.terms]))
        columns = {name: values[kept] for name, values in features.items()}
        found[code] = Mined(ours.mining, [ours.terms[place] for place in kept], vectors[kept], columns)
    return found


def _is_term(term: MinedTerm, language: str) -> bool:
    """The model has judged those that it knows."""
    words, listed = term.key.split(" "), cues(language)
    worded = words[0] not in listed.vague and listed.publishing.isdisjoint(words) and listed.idle.isdisjoint(words[:1])
    return term.frequency > 0 and "." not in term.key and (term.row is not None or worded)


def _thinness(found: Mined, log_odds: Floats) -> Floats:
    """What speaks against a term that one or two works alone have. One table of contents must not fill the list."""
    costs, met = np.zeros(len(found.terms), np.float32), Counter[str | None]()
    for place in np.argsort(-log_odds).tolist():
        term = found.terms[place]
        costs[place] = _THIN_COST * (term.frequency < 2)
        if 0 < term.works <= _FEW_WORKS:
            document = found.mining.passages[term.passages[0]].document.id
            costs[place] += _THIN_COST * (met[document] >= _LEADS_OF_A_WORK)
            met[document] += 1
    return costs


def _relative(cosines: Floats) -> Floats:
    return np.asarray(np.clip(cosines / max(float(cosines.max()), _FAINT), 0, 1))


def _worded(model: Model, concept: BriefConcept) -> Iterator[WeightedConcept]:
    def worded(part: Concept, weight: float, more: Sequence[Term] = ()) -> WeightedConcept:
        members = ((code, row, chance) for code, rows in part.members.items() for row, chance in rows.items())
        terms = [(model.space(code).vocabulary.labels[row], code, chance) for code, row, chance in members]
        return WeightedConcept([*terms, *((term.text, term.language, 1.0) for term in more)], weight**_LEVELLING)

    pieces = _pieces(model, concept) if concept.role == "subject" else []
    factor = _AIM if concept.role == "aim" else 1 - _FOR_PIECES * bool(pieces)
    yield from (
        worded(part, factor * part.weight, concept.terms if concept.subject.whole else ()) for part in concept.parts
    )
    yield from (worded(piece, _FOR_PIECES * concept.weight / len(pieces)) for piece in pieces)


def _pieces(model: Model, concept: BriefConcept) -> list[Concept]:
    """The two parts of a compound or phrase. A passage that has "waste" and "plastics" is about plastic waste too."""
    term, *more = concept.subject.terms
    space = model.space(term.reading.language)
    if more or term.reading.row is None or space.analysis is None:
        return []
    own = space.analysis.attributes[term.reading.row]
    if min(rows := [int(own["modifier"]), int(own["head"])]) < 0 or own["split_confidence"] <= _SURE_SPLIT:
        return []
    return Subject.of(model.engine, [space.vocabulary.labels[row] for row in rows], [space.language]).concepts()
