import random
from collections import Counter

import numpy as np
import pytest

from twinlex.corpus.counting import count_ngrams, document_frequencies
from twinlex.corpus.ingest import encode_texts
from twinlex.corpus.phrases import find_phrases
from twinlex.corpus.recode import recode


@pytest.fixture
def text(tiny_blocks):
    pick = random.Random(0)
    lines = (" ".join(pick.choices("abcde", [5, 4, 3, 2, 1], k=pick.randint(1, 12))) for _ in range(999))
    return encode_texts(("\n".join(next(lines) for _ in range(pick.randint(0, 4))) for _ in range(60)), "en")


def labels(text):
    return dict(zip(text.vocabulary.terms, text.vocabulary.labels, strict=True))


def test_document_frequencies(text, decoded):
    expected = Counter(word for document in decoded(text) for word in {w for line in document for w in line})
    assert dict(zip(text.vocabulary.terms, document_frequencies(text), strict=True)) == expected


@pytest.mark.parametrize("length", [2, 3, 4])
def test_ngram_counts_are_exact(text, decoded, length):
    places = [
        (run, number)
        for number, document in enumerate(decoded(text))
        for line in document
        for run in ("".join(line[at : at + length]) for at in range(len(line) - length + 1))
        if "b" not in run
    ]
    counts, documents = Counter(run for run, _ in places), Counter(run for run, _ in set(places))
    terms = np.array(text.vocabulary.terms)
    grams = count_ngrams(text, length, terms != "b", min_count=3)
    found = {
        "".join(terms[rows]): sizes for rows, *sizes in zip(grams.rows, grams.counts, grams.documents, strict=True)
    }
    assert found == {run: [count, documents[run]] for run, count in counts.items() if count >= 3} != {}
    assert np.all(np.diff(grams.counts) <= 0)


def test_recode(text, decoded):
    replacements = {"e": ["new", "a", "new"], "a": [], "b": ["c"], "absent": ["x"]}
    recoded = recode(text, replacements, {"new": "NEW"})
    assert decoded(recoded) == [
        [[new for word in line for new in replacements.get(word, [word])] for line in document]
        for document in decoded(text)
    ]
    assert labels(recoded) == {"new": "NEW", "a": "a", "c": "c", "d": "d"}
    assert decoded(recode(text, {})) == decoded(text)


def test_phrases_are_found_among_noise():
    pick = random.Random(0)
    parts = [f"word{n}" for n in range(40)] + ["the heat exchanger", "degree of freedom", "size 12", "of the"]
    texts = [" ".join(pick.choices(parts, k=30)) for _ in range(200)] + ["only here " * 20]
    found = {phrase.key: phrase for phrase in find_phrases(encode_texts(texts, "en"), min_score=0.5)}
    assert set(found) == {"heat exchanger", "degree of freedom"}
    assert found["heat exchanger"].count == " ".join(texts).count("heat exchanger")
    assert found["heat exchanger"].score == pytest.approx(1)
    assert find_phrases(encode_texts(["too little"], "en")) == []
