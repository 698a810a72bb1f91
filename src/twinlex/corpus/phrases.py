"""Terms of several words, found by how much more often the words stand together than chance would have it."""

from dataclasses import dataclass

import numpy as np

from twinlex.corpus.counting import count_ngrams
from twinlex.corpus.encoded import EncodedText
from twinlex.lang import language
from twinlex.text.phrases import cohesion, is_content

MOST_PHRASES = 200_000


@dataclass(frozen=True, slots=True)
class Phrase:
    key: str
    count: int
    documents: int
    score: float
    """Normalised pointwise mutual information where the phrase is weakest: 0 by chance, 1 for inseparable words."""


def find_phrases(
    text: EncodedText,
    *,
    longest: int = 3,
    min_count: int = 5,
    min_documents: int = 2,
    min_score: float = 0.3,
    limit: int = MOST_PHRASES,
) -> list[Phrase]:
    """Phrases of 2 to `longest` words, most frequent first, with no stop word or number at either end."""
    terms, total = text.vocabulary.terms, len(text.tokens)
    frequent = terms[: int(np.count_nonzero(text.vocabulary.counts >= min_count))]
    rules = language(text.language)
    content, connectors = np.zeros((2, len(terms)), bool)
    content[: len(frequent)] = [
        is_content(label, term, rules) for term, label in zip(frequent, text.vocabulary.labels, strict=False)
    ]
    connectors[: len(frequent)] = [term in rules.connectors for term in frequent]
    min_documents = min(min_documents, max(1, (len(text.documents) - 1) // 10))  # All text may be in a few files.

    counts = {(row,): count for row, count in enumerate(text.vocabulary.counts[: len(frequent)].tolist())}
    found = []
    for length in range(2, longest + 1):
        grams = count_ngrams(text, length, content | connectors, min_count=min_count)
        runs = list(map(tuple, grams.rows.tolist()))
        counts.update(zip(runs, grams.counts.tolist(), strict=True))
        eligible = content[grams.rows[:, 0]] & content[grams.rows[:, -1]] & (grams.documents >= min_documents)
        places = np.flatnonzero(eligible).tolist()
        cuts = range(1, length)
        parts = [max(counts[runs[place][:cut]] * counts[runs[place][cut:]] for cut in cuts) for place in places]
        for place, score in zip(places, cohesion(grams.counts[places], np.array(parts), total).tolist(), strict=True):
            run, count = runs[place], int(grams.counts[place])
            words = [terms[row] for row in run]
            if score >= min_score and len(set(run)) == length and max(map(len, words)) > 2:
                found.append(Phrase(" ".join(words), count, int(grams.documents[place]), score))
    return sorted(found, key=lambda phrase: -phrase.count)[:limit]
