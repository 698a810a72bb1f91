"""Every automatic evaluation of one model, in one call."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from twinlex.errors import InputError
from twinlex.evaluation.judge import AutomaticCoherence, Judge, open_judge
from twinlex.evaluation.neighbourhood import vocabularies
from twinlex.evaluation.outcomes import usual_rankings
from twinlex.evaluation.similarity import RatedPairs, SimilarityScore, read_similarity, score_similarity
from twinlex.evaluation.terms import TermList, read_terms
from twinlex.evaluation.translation import IN_GLOSSARY, TranslationScores, score_translations
from twinlex.glossary import Glossary
from twinlex.model import Model, load
from twinlex.storage import StrPath


@dataclass(frozen=True)
class Evaluation:
    translation: tuple[TranslationScores, ...]
    """For each list of terms, and each ranking."""
    similarity: tuple[SimilarityScore, ...]
    coherence: AutomaticCoherence | None

    def to_json(self) -> dict[str, Any]:
        return {
            "translation": [scores.to_json() for scores in self.translation],
            "similarity": [asdict(score) for score in self.similarity],
            "coherence": self.coherence and asdict(self.coherence),
        }


def evaluate(
    model: Model | StrPath | None,
    terms: StrPath | TermList | Iterable[StrPath | TermList] = (),
    *,
    similarity: StrPath | RatedPairs | Iterable[StrPath | RatedPairs] = (),
    judge: Judge | Model | StrPath | None = None,
    rankings: str | Sequence[str] = (),
    glossary: Glossary | None = None,
) -> Evaluation:
    """Score translations of `terms`, cosines against `similarity` ratings, and coherence before an automatic `judge`.

    `rankings` are among "default", "cosine", "csls" and "mixed". `glossary` names the pairs that the model learned
    from, if it does not hold them itself. With nothing else to score, only the glossary's own words are.
    """
    lists = [read_terms(source) for source in listed(terms)]
    ratings = [read_similarity(source) for source in listed(similarity)]
    model = model if isinstance(model, Model) else load(model)
    lists = [one.resolved(vocabularies(model), model.rules) for one in lists]
    if not lists and not ratings and judge is None:
        lists = [TermList("the glossary", ())]
    judging = None if judge is None else open_judge(judge)
    similarities = tuple(score_similarity(model, rated) for rated in ratings)
    translations = []
    for one in lists:
        for ranking in listed(rankings) or usual_rankings(model):
            translations.append(score_translations(model, one, ranking, glossary))
            _require_coverage(translations[-1], model)
    coherence = judging.coherence({str(model.path or "the model"): model}, glossary=glossary) if judging else None
    return Evaluation(tuple(translations), similarities, coherence)


def listed(given: Any) -> list[Any]:
    """One input or several, as a list."""
    return [given] if isinstance(given, str | os.PathLike) or not isinstance(given, Iterable) else list(given)


def _require_coverage(scores: TranslationScores, model: Model) -> None:
    tested = [outcome for outcome in scores.outcomes if outcome.question.kind != IN_GLOSSARY] or scores.outcomes
    if not any(outcome.covered for outcome in tested):
        first, second = model.languages
        raise InputError(
            f"The model knows no term of {scores.terms} together with one of its translations. "
            f"If the columns are the other way round, name the first one's language: {first}=FILE or {second}=FILE"
        )
