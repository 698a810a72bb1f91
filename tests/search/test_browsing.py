"""Pages, totals, counts and whole documents."""

import random

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

import twinlex
from twinlex import Document
from twinlex.errors import InputError, LimitError
from twinlex.web.api.documents import routes


@pytest.fixture(scope="module")
def client(index, pair_model):
    app = FastAPI()
    app.include_router(routes(pair_model, index))
    return TestClient(app)


def test_pages_neither_overlap_nor_leave_a_document_out(tmp_path, pair_model, word_pairs):
    rng = random.Random(0)
    texts = [rng.choices(word_pairs, k=rng.randint(3, 40)) for _ in range(900)]
    documents = [
        Document(" ".join(p[n % 2] for p in text), ("de", "en")[n % 2], str(n)) for n, text in enumerate(texts)
    ]
    index = twinlex.index(documents, tmp_path, pair_model)
    total = index.search("Pumpe Ventil", total=True).total
    pages = [hit for start in range(0, total + 40, 40) for hit in index.search("Pumpe Ventil", k=40, offset=start)]
    assert pages == list(index.search("Pumpe Ventil", k=1000))
    assert len({hit.id for hit in pages}) == total > 600
    assert [hit.score for hit in pages] == sorted((hit.score for hit in pages), reverse=True)


def test_a_period_says_how_many_undated_documents_it_left_out(index, client, cli):
    hits = index.search("Wasser", since="2020", total=True)
    assert (hits.total, hits.undated) == (1, 1)
    assert client.get("/search?q=Wasser&since=2020&total=true").json() == hits.to_json()
    assert "lack of a date: 1." in cli("search", "Wasser", "--index", index.path, "--since", 2020, "--total").stderr
    everything = index.search("Wasser", offset=5, total=True)
    assert (everything.results, everything.note, everything.total, everything.undated) == ((), None, 3, 0)
    assert index.similar("pumpe", total=True).total == len(index.similar("pumpe"))


def test_offsets_have_limits(index):
    with pytest.raises(InputError):
        index.search("Wasser", offset=-1)
    with pytest.raises(LimitError):
        index.search("Wasser", offset=10_000)


def test_a_whole_document_is_marked(index, client):
    document = index.marked("pumpe", "pump valve")
    assert document.text == index.document("pumpe").text
    assert [document.text[start:end] for start, end in document.marks] == ["Pumpe", "Ventil", "Pumpen"]
    assert client.get("/document?id=pumpe&q=pump valve").json() == document.to_json()
    assert client.get("/document?id=pumpe&term=en:pump&term=Ventil").json() == document.to_json()
    assert index.marked("pumpe").marks == ()


def test_terms_and_blocks_are_counted_as_they_are_written(index):
    water, copper = [("Wasser", "de"), ("water", "en")], [("Kupfer", "de"), ("copper", "en")]
    assert index.count([("Pumpen", "de")]) == index.count([("heat exchangers", "en")]) == 1
    assert index.count([("Ventil", "en")]) == index.count([("?", "de")]) == index.count([]) == index.count() == 0
    assert (index.count(water), index.count(water, copper), index.count(water, without=copper)) == (3, 1, 2)
    assert index.count(water, until="2019") == 1


def test_one_request_counts_a_query_its_blocks_and_their_terms(client):
    blocks = [
        {"terms": [{"term": "Wasser", "language": "de"}, {"term": "water"}]},
        {"not": True, "terms": [{"term": "Kupfer", "language": "de"}]},
    ]
    assert client.post("/counts", json={"blocks": blocks}).json() == {
        "hits": 2,
        "blocks": [{"hits": 3, "terms": [2, 1]}, {"hits": 1, "terms": [1]}],
    }


def test_the_documents_of_a_boolean_query_are_those_that_it_counts(index, client):
    water = [("Wasser", "de"), ("water", "en")]
    hits = index.find(
        water, [("Ventil", "de"), ("Kupfer", "de"), ("valve", "en")], without=[("lift", "en")], since="2000"
    )
    assert ([hit.id for hit in hits], hits.total, hits.undated) == (["pumpe"], 1, 1)
    assert [hits[0].snippet[start:end] for start, end in hits[0].marks] == ["Wasser", "Ventil"]
    blocks = [{"terms": [{"term": term, "language": language} for term, language in water]}]
    assert client.post("/hits", json={"blocks": blocks, "offset": 1}).json() == index.find(water, offset=1).to_json()
    assert index.find().note == "No document matches."
    with pytest.raises(InputError, match="not fr"):
        index.find([("eau", "fr")])


def test_a_hyphenated_phrase_counts_however_it_begins(tmp_path, pair_model):
    texts = ["All-solid-state batteries.", "A solid state battery.", "A solid-state battery.", "A solid battery."]
    index = twinlex.index([Document(text, "en") for text in texts], tmp_path, pair_model)
    assert index.count([("solid-state battery", "en")]) == 3
