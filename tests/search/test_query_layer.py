"""Search reads a query as the other faces do, and under the same decisions."""

import json
import shutil

import pytest
from fastapi.testclient import TestClient

import twinlex
from twinlex import Document, Index
from twinlex.errors import InputError
from twinlex.web.app import Service, create_app

VALVE = {"de": "Ventil", "en": "valve"}


def ids(hits):
    return {hit.id for hit in hits}


@pytest.fixture
def decided_index(tmp_path, articles, other_model):
    return twinlex.index(articles, tmp_path / "index", other_model.path)


@pytest.fixture
def starter_index(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    texts = {"load": "The beam carries a load.", "last": "It was the last pump.", "weld": "Welding joins steel."}
    return twinlex.index([Document(text, "en", name) for name, text in texts.items()], tmp_path / "index")


def test_letter_case_tells_a_word_of_both_languages(starter_index):
    hits = starter_index.search("Last")
    assert (hits.language, hits[0].id) == ("de", "load")
    assert ids(starter_index.search("last")) == {"last"}


def test_a_prefix_names_the_language(index):
    assert index.search("de:Pumpe").results == index.search("Pumpe", source="de").results
    assert "present" in ids(index.search("en:Gift"))
    assert index.search("de:Gift")[0].id == "gift"
    matches = {(one.query, one.term) for hit in index.search("en:shaft de:Kupfer") for one in hit.matches}
    assert matches >= {("shaft", "Welle"), ("Kupfer", "copper")}
    with pytest.raises(InputError, match="marked as German"):
        index.search("de:Pumpe", source="en")


def test_a_decision_holds_at_once_in_every_face(decided_index, other_model, cli):
    client = TestClient(create_app(Service.open(other_model.path, decided_index.path)), base_url="http://localhost")

    def found():
        command = json.loads(cli("search", "de:Ventil", "--index", decided_index.path, "--json").stdout)
        assert command == decided_index.search("de:Ventil").to_json() == client.get("/api/search?q=de:Ventil").json()
        return {hit["id"] for hit in command["results"]}

    assert found() == {"pumpe", "pump"}
    other_model.decide(VALVE, False)
    assert found() == {"pumpe"}
    assert ids(decided_index.search("valve")) == {"pump"}
    other_model.decide(VALVE, None)
    assert ids(decided_index.search("Ventil")) == {"pumpe", "pump"}


def test_a_rejected_translation_does_not_return_through_its_stem(starter_index):
    assert ids(starter_index.search("Schweißen")) == {"weld"}
    twinlex.load().decide({"de": "Schweißen", "en": "welding"}, False)
    twinlex.load().decide({"de": "Schweißen", "en": "weld"}, False)
    assert not starter_index.search("Schweißen").results


def test_a_false_friend_can_be_rejected(decided_index, other_model):
    assert ids(decided_index.search("de:Gift", to="en")) == {"present"}
    other_model.decide({"de": "Gift", "en": "gift"}, False)
    assert not decided_index.search("de:Gift", to="en").results


def test_a_typed_translation_of_a_word_without_a_vector_finds_documents(decided_index, other_model):
    decided_index.add([Document("Der Zwirbel klemmt.", "de", "de"), Document("The twirl levers jam.", "en", "en")])
    assert ids(decided_index.search("Zwirbel")) == {"de"}
    other_model.decide({"de": "Zwirbel", "en": "twirl lever"}, True)
    assert ids(decided_index.search("Zwirbel")) == ids(decided_index.search("twirl levers")) == {"de", "en"}


def test_an_index_follows_a_model_that_moves_with_it(tmp_path, articles, other_model):
    (old := tmp_path / "old").mkdir()
    twinlex.index(articles, old / "index", other_model.path.rename(old / "model"))
    new = shutil.copytree(old, tmp_path / "new")
    twinlex.load(new / "model").decide(VALVE, False)
    assert ids(Index.open(new / "index").search("Ventil")) == {"pumpe"}
    assert ids(Index.open(old / "index").search("Ventil")) == {"pumpe", "pump"}


def test_an_index_keeps_the_decisions_of_a_model_that_is_gone(decided_index, other_model):
    other_model.decide(VALVE, False)
    decided_index.remove("gift")
    shutil.rmtree(other_model.path)
    alone = Index.open(decided_index.path)
    assert ids(alone.search("Ventil")) == {"pumpe"}
    alone.model.decide(VALVE, None)
    assert ids(alone.search("Ventil")) == {"pumpe", "pump"}
