"""A decision holds at once in every face, for all forms of its terms, and stays the user's own."""

import json
import shutil
from dataclasses import replace

import pytest
from conftest import ROOT
from fastapi.testclient import TestClient

import twinlex
from twinlex.errors import InputError
from twinlex.web.app import Service, create_app

EXAMPLES = ROOT / "examples"
EXCHANGER = {"de": "Wärmetauscher", "en": "heat exchanger"}


def build(sources=EXAMPLES / "de", **options):
    return twinlex.build([sources, EXAMPLES / "en"], recipe="fast", **{"base": "none"} | options)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(out=tmp_path_factory.mktemp("built") / "model", glossary=EXAMPLES / "glossary.csv").path


@pytest.fixture
def model(built, tmp_path):
    return twinlex.load(shutil.copytree(built, tmp_path / "model"))


def terms(model, query):
    return [result.term for result in model.translate(query)]


def test_a_rejection_by_the_command_holds_in_every_open_face(model, cli, tmp_path):
    index = twinlex.index(EXAMPLES / "en", tmp_path / "index", model)
    client = TestClient(create_app(Service.open(model.path)), base_url="http://localhost")

    def faces():
        twinlex.export(model, "solr", tmp_path / "synonyms.txt")
        served = client.get("/api/translate?q=Wärmetauschern").json()["results"]
        matched = [match.term for hit in index.search("Wärmetauscher") for match in hit.matches]
        return [
            "heat exchanger" in terms(model, "Wärmetauscher"),
            "Wärmetauscher" in terms(model, "heat exchangers"),
            "heat exchanger" in [result["term"] for result in served],
            any(term.lower().startswith("heat exchanger") for term in matched),
            "heat exchanger" in (tmp_path / "synonyms.txt").read_text("utf-8"),
            ("Wärmetauscher", "heat exchanger") in [pair.terms for pair in model.pairs(0)],
        ]

    assert all(faces())
    assert "one term for de" in cli("decide", "de:Welle", "de:Achse", "--model", model.path, status=1).stderr
    done = cli("decide", "en:heat exchangers", "Wärmetauschers", "--reject", "--model", model.path)
    assert "Rejected: Wärmetauschers (German) and heat exchangers (English)." in done.stderr
    assert not any(faces())
    assert json.loads(cli("decide", "--model", model.path, "--json").stdout)["accepted"] is False
    model.decide(EXCHANGER, None)
    assert all(faces())
    assert model.decisions.read() == []


def test_a_typed_translation_holds_for_the_forms_of_words_that_the_model_lacks(model):
    model.decide({"de": "Zyklonbrennkammer", "en": "cyclone furnace"}, True)
    assert terms(model, "Zyklonbrennkammern")[0] == "cyclone furnace"
    assert terms(model, "cyclone furnaces")[0] == "Zyklonbrennkammer"
    assert ("Zyklonbrennkammer", "cyclone furnace") in [pair.terms for pair in model.pairs()]


@pytest.mark.parametrize("out", ["model", "next"])
def test_decisions_outlive_a_build_on_the_model_and_can_still_be_taken_back(model, tmp_path, out):
    model.decide({"de": "Pumpe", "en": "circulator"}, True)
    model.decide(EXCHANGER, False)
    (tmp_path / "more.txt").write_text("Die Pumpe fördert Öl. Eine Pumpe braucht Öl und Strom.", encoding="utf-8")
    later = twinlex.build({"de": tmp_path / "more.txt"}, base=model.path, out=tmp_path / out)
    assert len(later.decisions.read()) == 2
    assert terms(later, "Pumpe")[0] == "circulator" and "heat exchanger" not in terms(later, "Wärmetauscher")
    later.decide_many([({"de": "Pumpe", "en": "circulator"}, None), (EXCHANGER, None)])
    assert "circulator" not in terms(later, "Pumpe") and terms(later, "Wärmetauscher")[0] == "heat exchanger"
    assert not twinlex.build({"de": tmp_path / "more.txt"}, base=model.path, out=tmp_path / out).decisions.read()


def test_a_base_keeps_its_glossary_and_counts_no_document_twice(model):
    again = build(base=model, glossary=[("Lot", "filler metal")])
    assert terms(again, "de:Lot")[0] == "filler metal" and again.info["verdict"] == model.info["verdict"]
    assert set(again.glossary.pairs) == {*model.glossary.pairs, ("Lot", "filler metal")}
    for before, after in zip(model.spaces, again.spaces, strict=True):
        assert after.vocabulary.counts.sum() == before.vocabulary.counts.sum()


def test_an_exported_sheet_can_say_no_and_is_no_test(model, tmp_path):
    twinlex.export(model, "csv", sheet := tmp_path / "pairs.tsv", min_confidence=0)
    header, *rows = (line.split("\t") for line in sheet.read_text("utf-8-sig").splitlines())
    learned = [row for row in rows if "learned" in row]
    learned[0][header.index("status")] = "rejected"
    sheet.write_text("\n".join(map("\t".join, [header, *learned])), encoding="utf-8")
    rebuilt = build(glossary=sheet)
    assert len(learned) > 200 and rebuilt.info["verdict"]["grade"] == "untested"
    assert learned[0][1] not in terms(rebuilt, f"de:{learned[0][0]}")


def test_a_saved_model_ranks_by_its_own_weights_and_rules(model, monkeypatch):
    from twinlex.lexicon import space
    from twinlex.ranker import defaults

    before = [model.translate(query) for query in ("Pumpengehäusen", "pump housings", "Lot")]
    monkeypatch.setattr(defaults, "_stored", None)
    monkeypatch.setattr(space, "language", None)
    assert [twinlex.load(model.path).translate(answer.query) for answer in before] == before


def test_a_feature_that_this_version_lacks_is_refused(model):
    german, english = model.spaces
    weights = replace(german.analysis.weights, score={"astrology": 1.0})
    reranker = replace(german.analysis.reranker, features=["astrology"])
    for change in ({"weights": weights}, {"reranker": reranker}):
        newer = replace(model, spaces=(replace(german, analysis=replace(german.analysis, **change)), english))
        with pytest.raises(InputError, match=r"astrology.*Upgrade"):
            newer.translate("Pumpe")
