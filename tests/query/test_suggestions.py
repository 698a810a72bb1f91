"""Suggestions from the bundled model: what they are worth, how they relate to the query, and whose word counts."""

import shutil

import pytest

import twinlex
from twinlex.model import STARTER
from twinlex.query.subject import Subject


@pytest.fixture(scope="module")
def model():
    return twinlex.load()


def relations(answer):
    return {result.term: result.relation for result in answer}


@pytest.mark.parametrize(
    ("query", "term", "language", "relation"),
    [
        ("Schweißen", "welding", "en", "same"),
        ("Schweißen", "Laserschweißen", "de", "narrower"),
        ("Schweißen", "friction stir welding", "en", "narrower"),
        ("Schweißen", "Schweißnaht", "de", "related"),
        ("Schweißen", "Löten", "de", "related"),
        ("Kugellager", "ball bearings", "en", "same"),
        ("Kugellager", "bearing", "en", "broader"),
        ("Kugellager", "Lager", "de", "broader"),
        ("Kugellager", "ball", "en", "related"),
        ("Kugellager", "Keramik-Kugellager", "de", "narrower"),
        ("heat exchanger", "plate heat exchanger", "en", "narrower"),
        ("heat exchanger", "design of heat exchangers", "en", "related"),
        ("ring", "bearing", "en", "related"),
        ("de:Eis", "Preis", "de", "related"),
    ],
)
def test_relations(model, query, term, language, relation):
    assert Subject.of(model.engine, [query], model.languages).relations.of(term, language) == relation


def test_a_long_list_is_full_and_repeats_nothing(model):
    answer = model.suggest("Pumpe", k=3000)
    assert len({(result.term, result.language) for result in answer}) == len(answer) == 6000


def test_decisions_hold(tmp_path):
    model = twinlex.load(shutil.copytree(STARTER, tmp_path / "model"))
    assert relations(model.suggest("Schweißen"))["welding"] == "same"
    model.decisions.record({"de": "Schweißen", "en": "welding"}, False)
    model.decisions.record({"de": "Schweißen", "en": "fusion joining"}, True)
    english = [result for result in model.suggest("Schweißen") if result.language == "en"]
    assert (english[0].term, english[0].relation) == ("fusion joining", "same")
    assert "welding" not in relations(english)
