import pytest
from fastapi.testclient import TestClient
from web.sample import MARKUP

from twinlex.web.app import Service, create_app
from twinlex.web.inputs import MAX_BODY_BYTES


def terms(answer, language=None):
    return [result["term"] for result in answer["results"] if language in (None, result["language"])]


def test_answers_are_the_objects_of_the_python_api(client, service):
    model, index = service.model, service.index
    assert client.get("/api/suggest?q=welding&k=3").json() == index.suggest("welding", k=3).to_json()
    assert client.get("/api/suggest?q=welding&k=3&index=false").json() == model.suggest("welding", k=3).to_json()
    assert client.get("/api/translate?q=Kessel&from=de&to=en").json() == model.translate("Kessel").to_json()
    assert client.get("/api/search?q=welding").json() == index.search("welding").to_json()
    assert client.get("/api/similar?id=weld").json() == index.similar("weld").to_json()


def test_a_term_may_name_its_language(client):
    assert terms(client.get("/api/suggest?q=de:Gift&k=1").json(), "en") == ["poison"]
    assert terms(client.get("/api/suggest?q=en:gift&k=1").json(), "de") == ["Geschenk"]
    mixed = terms(client.get("/api/suggest?q=en:gift&q=de:Preis&k=2").json())
    assert {"Geschenk", "price"} <= set(mixed)
    assert "poison" not in mixed


def test_avoided_terms_leave_the_suggestions(client):
    assert "Schweißen" in terms(client.get("/api/suggest?q=welding&k=3").json())
    assert "Schweißen" not in terms(client.get("/api/suggest?q=welding&avoid=de:Schweißen&k=3").json())


def test_batches_answer_each_term_in_order(client):
    asked = ["Kessel", "qqqq", "shaft"]
    translated = client.post("/api/translate", json={"terms": asked, "k": 1}).json()
    assert [terms(answer) for answer in translated] == [["boiler"], [], ["Welle"]]
    assert translated[1]["note"]
    suggested = client.post("/api/suggest", json={"terms": asked, "k": 2}).json()
    assert suggested == [
        client.get("/api/suggest", params={"q": term, "k": 2, "index": False}).json() for term in asked
    ]


def test_completion_term_and_map(client):
    assert [found["term"] for found in client.get("/api/complete?q=schwei").json()] == ["Schweißen", "Schweißnaht"]
    assert client.get("/api/term?q=schweißen").json() == {"term": "Schweißen", "language": "de", "count": 2000}
    assert client.get("/api/term?q=qqqq").json() == {"term": "qqqq", "language": None, "count": 0}
    points = client.get("/api/map?q=welding&k=4").json()
    assert [point["term"] for point in points if point["query"]] == ["welding"]
    assert [point["term"] for point in points[1:]] == terms(client.get("/api/suggest?q=welding&k=4&index=false").json())
    given = client.post("/api/map", json={"q": ["welding"], "terms": ["de:Gift", "qqqq"]}).json()
    assert [(point["term"], point["query"]) for point in given] == [("welding", True), ("Gift", False)]
    assert client.get("/api/map?q=qqqq").json() == []


def test_documents_for_chosen_terms_and_for_a_long_text(client):
    found = client.get("/api/matches?q=de:Kessel&to=en").json()
    assert found["results"][0]["id"] == "steam"
    assert [hit["id"] for hit in client.get("/api/matches?q=welding&until=2020").json()["results"]] == ["naht"]
    whole = client.post("/api/search", json={"q": "The boiler makes steam. " * 500, "to": "de"}).json()
    assert whole["results"][0]["id"] == "dampf"
    assert MARKUP in client.get("/api/examples?q=brazing&from=en").json()[0]["sentence"]


def test_without_an_index_there_are_no_sentences(model_folder):
    client = TestClient(create_app(Service.open(model_folder)), base_url="http://localhost")
    assert client.get("/api/info").json()["documents"] is None
    for path in ("/api/examples?q=welding&from=en", "/api/search?q=welding"):
        assert client.get(path).status_code == 404
        assert "--index" in client.get(path).json()["detail"]
    assert client.get("/survey").status_code == 404


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/api/suggest", "q: Field required"),
        ("/api/suggest?q=" + "x" * 201, "at most 200 characters"),
        ("/api/suggest?" + "q=a&" * 51, "at most 50 items"),
        ("/api/suggest?q=a&k=101", "k: Input should be less than or equal to 100"),
        ("/api/suggest?q=a&breadth=nan", "breadth"),
        ("/api/suggest?q=a&rising=true&index=false", "rising needs"),
        ("/api/translate?q=a&from=fr", "fr"),
        ("/api/search?q=" + "x" * 2001, "at most 2000 characters"),
        ("/api/search?q=a&since=never", "never"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_requests_are_told_why(client, path, cause):
    response = client.get(path)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"terms": [' + b'"a",' * 1000 + b'"a"]}', 422),
        (b'{"terms": ["a"], "form": "de"}', 422),
        (b'{"terms": ["\\ud800"]}', 422),
        (b'{"terms": ["a"], "\\ud800": 1}', 422),
        (b'{"terms": ', 422),
        (b"[" * 100_000, 400),
        (b" " * (MAX_BODY_BYTES + 1), 413),
    ],
    ids=["too many", "misspelled", "half a character", "half a character in a name", "cut off", "deep", "too large"],
)
def test_bad_bodies_are_refused(client, body, status):
    response = client.post("/api/translate", content=body, headers={"content-type": "application/json"})
    assert response.status_code == status
    assert 0 < len(response.json()["detail"]) < 300


def test_a_body_of_unannounced_length_is_limited_too(client):
    chunks = (b" " * 65536 for _ in range(20))
    refusal = client.post("/api/translate", content=chunks, headers={"content-type": "application/json"})
    assert (refusal.status_code, f"{MAX_BODY_BYTES:,} bytes" in refusal.json()["detail"]) == (413, True)


def test_no_request_names_a_file(client):
    for path in ("/static/%2e%2e/app.py", "/static/..%2f..%2fmodel.py", "/static/", "/static/shared", "/docs"):
        assert client.get(path).status_code == 404


def test_pages_are_cached_by_their_contents(client):
    script = client.get("/static/workbench/main.js")
    assert script.headers["content-type"].startswith("text/javascript")
    assert client.get("/static/workbench/main.js", headers={"if-none-match": script.headers["etag"]}).status_code == 304
