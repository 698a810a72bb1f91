"""How often a translation is among the first answers, overall and by the splits that expose flattering figures."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean, median
from typing import Any, Self

import numpy as np

from twinlex.errors import InputError
from twinlex.evaluation.neighbourhood import average_count, count_band, vocabularies
from twinlex.evaluation.outcomes import RANKINGS, Outcome, ask
from twinlex.evaluation.statistics import Share
from twinlex.evaluation.tasks import BANDS, CUTS
from twinlex.evaluation.terms import SAME, WORD, Question, TermList, glossary_questions
from twinlex.glossary import Glossary
from twinlex.model import Model

IN_GLOSSARY = "in glossary"
GLOSSARY_SAMPLE = 1000
_COUNT_RANGES = {
    "1-19": range(1, 20),
    "20-99": range(20, 100),
    "100-999": range(100, 1000),
    "1000+": range(1000, 2**62),
}
_CONFIDENCE_BINS = 5


@dataclass(frozen=True)
class Figures:
    n: int
    precision: dict[int, Share]
    """For each k, the share of all terms with an accepted translation in the first k. Unknown words are misses."""
    mrr: Share
    """The mean reciprocal rank. A translation past the tenth place counts as 0."""
    coverage: float
    covered_precision: dict[int, Share]
    """The same over covered terms alone, as VecMap and MUSE report it."""
    median_count: float
    covered_median_count: float

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        ranks = [outcome.rank for outcome in outcomes]
        covered = [outcome for outcome in outcomes if outcome.covered]
        return cls(
            len(ranks),
            {k: Share.of(rank <= k for rank in ranks) for k in CUTS},
            Share.of(1 / rank for rank in ranks),
            len(covered) / len(ranks),
            {k: Share.of(outcome.rank <= k for outcome in covered) for k in CUTS},
            median(outcome.count for outcome in outcomes),
            median([outcome.count for outcome in covered] or [0]),
        )


@dataclass(frozen=True)
class ConfidenceBin:
    low: float
    high: float
    confidence: float
    """The mean confidence of the answers in this bin."""
    right: Share


@dataclass(frozen=True)
class TranslationScores:
    terms: str
    ranking: str
    main: str
    """The group that stands for the whole: usually "word", the terms that are spelled unlike their translations."""
    groups: dict[str, Figures]
    """Each kind of term; the main kind by direction and by count; and apart from all these, words in the glossary."""
    curve: tuple[Figures, ...]
    """The main group cut into equal parts, from rare to frequent. Words without a count are in none."""
    calibration: tuple[ConfidenceBin, ...]
    overfits: bool | None
    """Covered glossary words are translated first over twice as often as others, beyond both intervals."""
    outcomes: tuple[Outcome, ...] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(replace(self, outcomes=())).items() if name != "outcomes"}


def score_translations(
    model: Model, terms: TermList, ranking: str = "default", glossary: Glossary | None = None
) -> TranslationScores:
    """`terms` must be resolved. `glossary` is the one that the model learned from, if that is not the model's own."""
    if ranking not in RANKINGS:
        raise InputError(f"The ranking must be one of {', '.join(RANKINGS)}, not {ranking!r}.")
    outcomes = ask(model, _with_glossary(terms.questions, glossary or model.glossary), ranking)
    kinds: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        kinds[outcome.question.kind].append(outcome)
    order = sorted(kinds, key=lambda kind: (kind == IN_GLOSSARY, kind != WORD, kind == SAME, -len(kinds[kind])))
    if not order:
        raise InputError("There is nothing to translate: name a list of test terms.")
    main = order[0]
    splits = _splits(kinds[main], sorted(model.languages), terms.average_count or average_count(vocabularies(model)))
    groups = {main: kinds[main]} | {f"{main}, {name}": members for name, members in splits.items()}
    groups |= {kind: kinds[kind] for kind in order}
    figures = {name: Figures.of(members) for name, members in groups.items() if members}
    tested = [outcome for outcome in outcomes if outcome.question.kind != IN_GLOSSARY]
    overfits = None
    if tested and IN_GLOSSARY in figures:
        overfits = figures[IN_GLOSSARY].covered_precision[1].low > 2 * figures[main].covered_precision[1].high
    return TranslationScores(
        terms.name, ranking, main, figures, _curve(kinds[main]), _calibration(tested), overfits, tuple(outcomes)
    )


def _with_glossary(questions: Sequence[Question], glossary: Glossary | None) -> list[Question]:
    """The questions, with those that the glossary answers set apart and joined by a sample of its other words."""
    listed = {one.identity: one for one in glossary_questions(glossary)} if glossary else {}
    marked = [replace(one, kind=IN_GLOSSARY) if listed.pop(one.identity, None) else one for one in questions]
    others = [replace(one, kind=IN_GLOSSARY) for one in listed.values() if one.kind != SAME]
    return marked + random.Random(0).sample(others, min(len(others), GLOSSARY_SAMPLE))


def _splits(outcomes: Sequence[Outcome], languages: Sequence[str], average: float) -> dict[str, list[Outcome]]:
    directions = {
        f"{source} to {target}": [one for one in outcomes if one.question.language == source]
        for source, target in (languages, languages[::-1])
    }
    splits = directions if all(directions.values()) else {}
    if average:
        for band in BANDS:
            splits[f"{band} average count"] = [one for one in outcomes if count_band(one.count, average) == band]
    for name, counts in _COUNT_RANGES.items():
        splits[f"count {name}"] = [one for one in outcomes if one.count in counts]
    return splits


def _curve(outcomes: Sequence[Outcome]) -> tuple[Figures, ...]:
    counted = sorted((outcome for outcome in outcomes if outcome.count), key=lambda outcome: outcome.count)
    parts = np.array_split(np.arange(len(counted)), int(np.clip(len(counted) // 25, 2, 8)))
    return tuple(Figures.of([counted[place] for place in part]) for part in parts if len(part))


def _calibration(outcomes: Sequence[Outcome]) -> tuple[ConfidenceBin, ...]:
    """Over every answer that has a confidence, whatever its place."""
    bins = defaultdict(list)
    for outcome in outcomes:
        for answer, right in zip(outcome.answers, outcome.right, strict=True):
            if answer.confidence is not None:
                bins[min(int(answer.confidence * _CONFIDENCE_BINS), _CONFIDENCE_BINS - 1)].append(
                    (answer.confidence, right)
                )
    return tuple(
        ConfidenceBin(
            place / _CONFIDENCE_BINS,
            (place + 1) / _CONFIDENCE_BINS,
            fmean(confidence for confidence, _ in answers),
            Share.of(right for _, right in answers),
        )
        for place, answers in sorted(bins.items())
    )
