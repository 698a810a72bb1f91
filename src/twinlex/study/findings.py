"""The figures of a comparison, as plain data: the report shows them, and its JSON file holds them."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from statistics import fmean
from typing import Any, Self

from twinlex import progress
from twinlex.answers import Term
from twinlex.arrays import unit
from twinlex.errors import InputError
from twinlex.evaluation.judge import QUERIES, Judge, open_judge
from twinlex.evaluation.lists import fold
from twinlex.evaluation.neighbourhood import count_of, row_of
from twinlex.evaluation.outcomes import usual_rankings
from twinlex.evaluation.similarity import RatedPairs, score_similarity
from twinlex.evaluation.statistics import Share
from twinlex.evaluation.tasks import Design
from twinlex.evaluation.terms import WORD, TermList
from twinlex.evaluation.translation import Figures, score_translations
from twinlex.model import Model, load
from twinlex.neighbors import nearest
from twinlex.plots.layout import locate, nearest_map
from twinlex.storage.steps import Step
from twinlex.study.methods import METHODS, compare_order
from twinlex.study.runs import JUDGE, Runs
from twinlex.text import TextRules
from twinlex.vectors import Vectors, Vocabulary

STUDY_QUERIES = ("welding", "schweißen", "KI")
SHOWN_QUERIES = 4
SANITY_QUERIES = 30
NEIGHBOURS = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Yardsticks:
    terms: TermList
    similarity: Sequence[RatedPairs]
    judge: Judge | None
    """None for the judge that the comparison trains."""
    queries: Sequence[str]

    def fitted(self, vocabularies: Mapping[str, Vocabulary], rules: TextRules) -> Self:
        """With the corpus's languages and counts. Whatever does not fit it fails now, before any training."""
        terms = self.terms.resolved(vocabularies, rules).counted(vocabularies, rules)
        if not any(question.count for question in terms.questions):
            raise InputError(f"No term of {terms.name} occurs in the corpus. Are its columns the other way round?")
        return replace(self, terms=terms, similarity=[one.resolved(vocabularies, rules) for one in self.similarity])


def gather(runs: Runs, names: Sequence[str], yardsticks: Yardsticks) -> dict[str, Any]:
    models = {name: load(runs.models[name].folder) for name in names if name in runs.models}
    queries = _queries(next(iter(models.values())), yardsticks)
    methods: dict[str, dict[str, Any]] = {}
    with progress.task("Scoring", len(models)) as advance:
        for name, model in models.items():
            methods[name] = asdict(METHODS[name]) | _scores(runs, name, model, yardsticks)
            methods[name] |= {"times": runs.models[name].record, "verdict": model.info.get("verdict")}
            methods[name]["pictures"] = {
                query.text: [point.to_json() for point in nearest_map(model, [query.text], source=query.language)]
                for query in queries
            }
            advance()
    vectors = {name: Vectors.open(step.folder) for name, step in runs.trainings.items()}
    hits = {name: Share(**_main(method["translation"]["mixed"])["precision"]["10"]) for name, method in methods.items()}
    found = {
        "twinlex": "comparison",
        "corpus": runs.corpus.summary(),
        "languages": runs.glossary.languages,
        "glossary": len(runs.glossary),
        "terms": yardsticks.terms.name,
        "average_count": yardsticks.terms.average_count,
        "training": {
            name: {"terms": len(one), **one.training, "times": runs.trainings[name].record}
            for name, one in vectors.items()
        },
        "options": asdict(runs.options),
        "methods": methods,
        "not_run": {name: runs.failures[name] for name in names if name in runs.failures},
        "order": asdict(compare_order(hits)),
        "coherence": _coherence(runs, models, yardsticks),
        "subwords": _subwords(vectors, queries, yardsticks.terms),
    }
    return dict(json.loads(json.dumps(found)))


def _main(scores: Mapping[str, Any]) -> Any:
    return scores["groups"][scores["main"]]


def _scores(runs: Runs, name: str, model: Model, yardsticks: Yardsticks) -> dict[str, Any]:
    step = Step.of(
        runs.folder.path / "scores" / name,
        runs.models[name].output(),
        runs.glossary,
        yardsticks.terms,
        yardsticks.similarity,
        [figure.name for figure in fields(Figures)],  # Scores from an older release may lack one.
    )
    if step.record is None:
        rankings = (*usual_rankings(model), "mixed")
        translation = {
            one: score_translations(model, yardsticks.terms, one, runs.glossary).to_json() for one in rankings
        }
        similarity = [asdict(score_similarity(model, rated)) for rated in yardsticks.similarity]
        step.finish({"ranking": rankings[0], "translation": translation, "similarity": similarity})
    return step.record or {}


def _queries(model: Model, yardsticks: Yardsticks) -> list[Term]:
    """The user's, or else the study's and frequent test terms, as far as the corpus has them."""
    located = {text: locate(model, text) for text in yardsticks.queries or STUDY_QUERIES}
    known = {text: term for text, term in located.items() if term and row_of(model, term) is not None}
    if yardsticks.queries:
        for text in located.keys() - known.keys():
            log.warning(f'"{text}" is too rare in the corpus to have a picture.')
        return list(dict.fromkeys(known.values()))
    tested = [Term(one.term, one.language) for one in yardsticks.terms.questions if one.kind == WORD]
    frequent = sorted((term for term in tested if count_of(model, term)), key=lambda term: -count_of(model, term))
    others = [locate(model, term.text, term.language) for term in frequent[len(frequent) // 10 :][:SHOWN_QUERIES]]
    return list(dict.fromkeys([*known.values(), *filter(None, others)]))[:SHOWN_QUERIES]


def _coherence(runs: Runs, models: Mapping[str, Model], yardsticks: Yardsticks) -> dict[str, Any]:
    judge = yardsticks.judge
    if judge is None and JUDGE not in runs.models:
        return {"not_run": runs.failures[JUDGE]}
    judge = judge or open_judge(runs.models[JUDGE].folder, "a separately trained skip-gram model, mapped by VecMap")
    outside = Design(QUERIES, 0, seed=runs.options.seed, average_count=yardsticks.terms.average_count)
    designs = {"outside": outside, "inside": replace(outside, intruder_queries=SANITY_QUERIES, in_glossary=True)}
    try:
        return {where: asdict(judge.coherence(models, design, runs.glossary)) for where, design in designs.items()}
    except InputError as error:
        log.warning(f"Coherence was not judged: {error}")
        return {"not_run": str(error)}


def _subwords(vectors: Mapping[str, Vectors], queries: Sequence[Term], terms: TermList) -> dict[str, Any] | None:
    """word2vec's neighbours beside fastText's, within one language and before any mapping."""
    trainers = "word2vec", "fasttext"
    languages = {query.language for query in queries} | {one.language for one in terms.questions}
    if any(f"{trainer}-{language}" not in vectors for trainer in trainers for language in languages):
        return None
    tested = [Term(one.term, one.language) for one in terms.questions if one.kind == WORD]
    examples: dict[Term, dict[str, Any]] = {query: asdict(query) for query in queries}
    containing = {}
    for trainer in trainers:
        found: dict[Term, list[str]] = {}
        for language in languages:
            asked = [term for term in (*queries, *tested) if term.language == language]
            found |= _neighbours(vectors[f"{trainer}-{language}"], asked)
        for query in queries:
            examples[query][trainer] = found.get(query, [])
        shares = [fmean(fold(term.text) in fold(one) for one in found[term]) for term in tested if found.get(term)]
        containing[trainer] = asdict(Share.of(shares))
    return {"examples": list(examples.values()), "containing_the_query": containing}


def _neighbours(vectors: Vectors, terms: Sequence[Term]) -> dict[Term, list[str]]:
    rows = {term: row for term in terms if (row := vectors.vocabulary.find(term.text, vectors.rules)) is not None}
    if not rows:
        return {}
    matrix = unit(vectors.matrix)
    found = nearest(matrix[list(rows.values())], matrix, min(NEIGHBOURS + 1, len(matrix))).rows.tolist()
    return {
        term: [vectors.vocabulary.labels[other] for other in others if other != row][:NEIGHBOURS]
        for (term, row), others in zip(rows.items(), found, strict=True)
    }
