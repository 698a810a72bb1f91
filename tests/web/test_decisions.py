import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import platformdirs
import pytest
from fastapi.testclient import TestClient
from web.sample import FORMULA, build_from_examples, small_model

import twinlex
from twinlex.glossary import Glossary
from twinlex.glossary.decisions import FILE_NAME, Decisions
from twinlex.web.app import Service, create_app

SHAFT, WAVE = {"de": "Welle", "en": "shaft"}, {"en": "wave", "de": "Welle"}


def read_decisions(folder):
    return Decisions(folder).glossary(("de", "en"))


@pytest.fixture(autouse=True)
def personal(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "personal")
    return tmp_path / "personal"


def decide(client, de, en, accepted):
    assert client.put("/api/decisions", json={"terms": {"de": de, "en": en}, "accepted": accepted}).status_code == 204


def translations(client, term, k=3):
    return [result["term"] for result in client.get("/api/translate", params={"q": term, "k": k}).json()["results"]]


def test_the_last_decision_on_a_pair_holds_in_any_letter_case(tmp_path):
    decisions = Decisions(tmp_path)
    assert not Decisions(tmp_path).read()
    assert not (tmp_path / FILE_NAME).exists()
    decisions.record({"de": "welle", "en": " Shaft"}, False)
    decisions.record(SHAFT, True)
    decisions.record(WAVE, False)
    assert read_decisions(tmp_path) == Glossary(("de", "en"), (("Welle", "shaft"),), (("Welle", "wave"),))
    decisions.record(SHAFT, None)
    decisions.record(WAVE, None)
    assert not Decisions(tmp_path).read()


def test_decisions_outlive_a_new_model_in_the_same_folder(model_folder):
    Decisions(model_folder).record(SHAFT, True)
    small_model(seed=5).save(model_folder)
    assert read_decisions(model_folder).pairs == (("Welle", "shaft"),)


def test_simultaneous_decisions_are_all_kept(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: Decisions(tmp_path).record({"de": f"Wort{n}", "en": "word"}, True), range(24)))
    assert len(read_decisions(tmp_path)) == 24


def test_a_read_only_model_keeps_its_decisions_in_the_users_folder(model_folder, personal, monkeypatch):
    Decisions(model_folder).record(SHAFT, True)
    before = (model_folder / FILE_NAME).read_bytes()
    with monkeypatch.context() as patched:
        patched.setattr(os, "access", lambda *_: False)  # File modes do not bind root.
        Decisions(model_folder).record(WAVE, True)
    assert (model_folder / FILE_NAME).read_bytes() == before
    assert Decisions(model_folder).path.is_relative_to(personal)
    assert read_decisions(model_folder).pairs == (("Welle", "shaft"), ("Welle", "wave"))


def test_nothing_is_written_into_the_package(personal):
    starter = Service.open()
    starter.model.decisions.record(SHAFT, True)
    assert starter.model.decisions.path.is_relative_to(personal)
    assert not (starter.model.path / FILE_NAME).exists()
    assert read_decisions(starter.model.path).pairs == (("Welle", "shaft"),)


def test_a_damaged_file_is_named_and_left_alone(client, model_folder):
    (model_folder / FILE_NAME).write_text("not a database")
    with pytest.raises(twinlex.TwinlexError, match=FILE_NAME):
        read_decisions(model_folder)
    response = client.put("/api/decisions", json={"terms": SHAFT, "accepted": True})
    assert response.status_code == 503
    assert str(model_folder) not in response.text
    assert (model_folder / FILE_NAME).read_text() == "not a database"


def test_decisions_change_translations_at_once_and_both_ways(client):
    first, second, third, fourth = translations(client, "Welle", k=4)
    decide(client, "welle", first, False)
    decide(client, "Welle", third, True)
    assert translations(client, "WELLE") == [third, second, fourth]
    assert "Welle" not in translations(client, first)
    assert translations(client, third)[0] == "Welle"
    decide(client, "Welle", first, None)
    assert translations(client, "Welle") == [third, first, second]


def test_decisions_steer_suggestions_at_once_and_outlive_the_next_build(built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "model")
    client = TestClient(create_app(Service.open(folder)), base_url="http://localhost")

    def leading():
        results = client.get("/api/suggest?q=de:Wärmetauscher").json()["results"]
        return next(result["term"] for result in results if result["language"] == "en")

    assert leading() == "heat exchanger"
    decide(client, "Wärmetauscher", "heat exchanger", False)
    decide(client, "Wärmetauscher", "cooler", True)
    assert leading() == "cooler"
    first, *others = build_from_examples(folder).translate("Wärmetauscher")
    assert (first.term, first.glossary) == ("cooler", True)
    assert "heat exchanger" not in [result.term for result in others]
    decide(client, "Wärmetauscher", "heat exchanger", True)
    assert leading() == "heat exchanger"


def test_a_user_may_translate_what_the_model_does_not_know(client):
    decide(client, "Qqqq", "zzzz", True)
    answer = client.get("/api/translate?q=qqqq").json()
    assert (answer["language"], answer.get("note")) == ("de", None)
    assert answer["results"] == [
        {"term": "zzzz", "language": "en", "score": 1.0, "count": 0, "confidence": 1.0}
        | {"evidence": ["in the glossary"], "glossary": True}
    ]


def test_the_export_is_a_glossary_of_the_accepted_pairs(client, tmp_path):
    decide(client, "Wälzlager", "rolling bearing", True)
    decide(client, "Welle", "wave", False)
    (tmp_path / "glossary.csv").write_bytes(client.get("/api/glossary.csv").content)
    assert twinlex.read_glossary(tmp_path / "glossary.csv").pairs == (("Wälzlager", "rolling bearing"),)
    decide(client, FORMULA, "link", True)
    assert "'=HYPERLINK" in client.get("/api/glossary.csv").text


@pytest.mark.parametrize("terms", [{"de": "Welle"}, {"de": "Welle", "fr": "arbre"}, {"de": "Welle", "en": " "}])
def test_only_whole_pairs_are_taken(client, terms):
    assert client.put("/api/decisions", json={"terms": terms, "accepted": True}).status_code == 422
