"""Fits the ranker of suggestions on the librarians' topics, and prints its cross-validated score on each model.

python benchmarks/fit_suggestions.py MODEL... [--write]

The models must not have seen the library's test texts. With `--write`, new models get the weights.
"""

import sys
from functools import cache

import numpy as np
from common import SHARED
from fitting import FOLDS, logistic, with_weights, write_weights

import twinlex
from twinlex.query.related import RANKER, candidates
from twinlex.query.subject import Subject
from twinlex.query.vectors import query_vectors

sys.path.append(str(SHARED / "tools"))
from score_topics import LEAST_PRECISION, LIBRARY, Records, read_topics, score_suggestions

FEATURES = """constant; joint in either language; centre; relative cosine; share of concept; every concept;
member; relative indirect; translated indirect; commonness; commonness squared; very common; hubness; foreign; phrase;
concept as modifier"""
FEATURES = [name.strip() for name in FEATURES.split(";")]

topics, records = read_topics(LIBRARY / "topics-dev.jsonl"), Records()
records.holding = cache(records.holding)


def examples(model, topic):
    """The features of each candidate, and whether it finds a relevant text that the typed term misses."""
    for source in model.languages:
        subject = Subject.of(model.engine, [topic[source]], [source])
        if not subject.terms:
            continue
        aims = query_vectors(subject)
        for language, found in candidates(subject, aims).items():
            typed = records.holding(topic[source], language) if language == source else set()
            labels, relevant = model.space(language).vocabulary.labels, set(topic["relevant"][language])
            hits = [records.holding(labels[row], language) - typed for row in found.rows]
            leads = np.array([len(ids & relevant) >= max(LEAST_PRECISION * len(ids), 1) for ids in hits], bool)
            # The choice deals with these, and they would only blur the weights.
            idle = [
                subject.relations.is_part(labels[row], language)
                or f" {topic[source].lower()} " in f" {labels[row].lower()} "
                for row in found.rows
            ]
            fair = ~np.array(idle, bool)
            yield np.array([found.features[name] for name in FEATURES]).T[fair], leads[fair]


def asking(model):
    def ask(query, source):
        results = model.suggest(query, source=source)
        return {language: [one.term for one in results if one.language == language] for language in model.languages}

    return ask


def cross_validated(models):
    """The weights fitted on all topics, and each model's figures on the topics that their fold left out."""
    lists = [[one for model in models for one in examples(model, topic)] for topic in topics]
    figures = [{} for _ in models]
    for fold in range(FOLDS):
        weights = logistic([one for at, some in enumerate(lists) if at % FOLDS != fold for one in some], FEATURES)
        for model, sums in zip(models, figures, strict=True):
            held = topics[fold::FOLDS]
            for name, value in score_suggestions(asking(with_weights(model, RANKER, weights)), held, records).items():
                sums[name] = sums.get(name, 0) + value * len(held) / len(topics)
    return logistic([one for some in lists for one in some], FEATURES), figures


if __name__ == "__main__":
    paths = [argument for argument in sys.argv[1:] if argument != "--write"]
    weights, figures = cross_validated([twinlex.load(path) for path in paths])
    print(weights)
    for path, found in zip(paths, figures, strict=True):
        print(path, *(f"{name} {value:.3f}" for name, value in sorted(found.items())), sep="\n  ")
    if "--write" in sys.argv:
        write_weights(RANKER, weights)
