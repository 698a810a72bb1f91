"""Floors under the accuracy of search, with the starter, on slices of the benchmark data."""

import gzip
import json
import math
import runpy
from statistics import mean

import pytest

import twinlex
from twinlex import Document

OTHER = {"de": "en", "en": "de"}
SAME_LANGUAGE, OTHER_LANGUAGE, RECALL, LEADS = 0.71, 0.68, 0.79, 0.9


def records(path):
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines]


@pytest.fixture(scope="module")
def topics(shared_data):
    return records(shared_data / "library" / "topics-dev.jsonl")[::4]


@pytest.fixture(scope="module")
def library(shared_data, topics, tmp_path_factory):
    """The texts that librarians filed under these topics, among every fifth of the others."""
    filed = {one for topic in topics for ids in topic["relevant"].values() for one in ids}
    texts = enumerate(records(shared_data / "library" / "test.jsonl.gz"))
    documents = [Document(**text) for place, text in texts if text["id"] in filed or place % 5 == 0]
    return twinlex.index(documents, tmp_path_factory.mktemp("library"), threads=1)


def ndcg(index, topics, across):
    gains = []
    for topic in topics:
        for source in OTHER:
            to = OTHER[source] if across else source
            relevant, hits = topic["relevant"][to], index.search(topic[source], source=source, to=to)
            gain = sum(1 / math.log2(place + 2) for place, hit in enumerate(hits) if hit.id in relevant)
            gains.append(gain / sum(1 / math.log2(place + 2) for place in range(min(10, len(relevant)))))
    return mean(gains)


def test_topics_find_what_librarians_filed_under_them(library, topics):
    assert ndcg(library, topics, across=False) >= SAME_LANGUAGE
    assert ndcg(library, topics, across=True) >= OTHER_LANGUAGE


def test_the_floor_across_languages_needs_the_translations(library, topics, monkeypatch):
    monkeypatch.setattr("twinlex.search.concepts._probabilities", lambda *_: [])
    assert ndcg(twinlex.Index.open(library.path), topics, across=True) < OTHER_LANGUAGE - 0.2


def recall(index, topics, k=30):
    found = [
        (set(topic["relevant"][to]), index.search(topic[source], source=source, to=to, k=k))
        for topic in topics
        for source, to in OTHER.items()
    ]
    return mean(len(relevant & {hit.id for hit in hits}) / len(relevant) for relevant, hits in found)


def test_related_terms_find_what_the_query_misses(library, topics, monkeypatch):
    assert recall(library, topics) >= RECALL
    monkeypatch.setattr("twinlex.search.feedback.FEWEST_DOCUMENTS", math.inf)
    assert recall(library, topics) < RECALL


def test_a_document_comes_first_if_no_other_has_the_word(library):
    alone = [
        (word, document.id)
        for document in library.sample(20_000)
        for word in document.text.split()[20:]
        if document.language == "de" and len(word) > 14 and word.isalpha() and library.count([(word, "de")]) == 1
    ][:10]
    assert len(alone) == 10
    assert [library.search(word, source="de", to="de")[0].id for word, _ in alone] == [one for _, one in alone]


def test_a_page_finds_its_translation(shared_data, tmp_path):
    pages = records(shared_data / "corpus" / "translated-test.jsonl.gz")[:240]
    index = twinlex.index([Document(page["en"], "en", str(n)) for n, page in enumerate(pages)], tmp_path, threads=1)
    answers = index.search_many([page["de"] for page in pages[::4]], source="de", k=1)
    assert mean(hits[0].id == str(4 * place) for place, hits in enumerate(answers)) >= 0.9


def test_leads_find_texts_that_the_typed_term_misses(shared_data, tmp_path, topics):
    scorer = runpy.run_path(str(shared_data.parent / "tools" / "score_topics.py"))
    texts = records(shared_data / "library" / "train.jsonl.gz")[::8]
    index = twinlex.index([Document(**text) for text in texts], tmp_path, threads=1)

    def ask(query, source):
        results = index.suggest(query, source=source)
        return {language: [one.term for one in results if one.language == language] for language in OTHER}

    assert scorer["score_suggestions"](ask, topics, scorer["Records"]())["leads"] >= LEADS
