"""Suggestions from the bundled model: what they are worth, how they relate to the query, and whose word counts."""

import importlib
import shutil
from dataclasses import replace

import pytest

import twinlex
from twinlex.errors import InputError
from twinlex.model import STARTER
from twinlex.query.subject import Subject


@pytest.fixture(scope="module")
def model():
    return twinlex.load()


def with_associations(model, change):
    def changed(space):
        analysis = replace(space.analysis, associations=change(space.analysis.associations))
        return replace(space, analysis=analysis)

    return replace(model, spaces=tuple(map(changed, model.spaces)))


def relations(answer):
    return {result.term: result.relation for result in answer}


def test_suggestions_find_texts_that_the_query_misses_and_do_so_by_their_associations(model, shared_data, monkeypatch):
    monkeypatch.syspath_prepend(shared_data.parent / "tools")
    scoring = importlib.import_module("score_topics")
    topics, records = scoring.read_topics(shared_data / "library" / "topics-dev.jsonl")[::2], scoring.Records()

    def leads(model):
        def ask(query, source):
            results = model.suggest(query, source=source)
            return {code: [one.term for one in results if one.language == code] for code in model.languages}

        return scoring.score_suggestions(ask, topics, records)["leads"]

    assert leads(model) > 1.1 > leads(with_associations(model, lambda _: None))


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


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("SOFC", "solid oxide fuel cell"),
        ("en:PEM", "proton exchange membrane"),
        ("CFK", "kohlenstofffaserverstärkter Kunststoff"),
    ],
)
def test_abbreviations_lead_to_their_long_forms_and_back(model, short, long):
    assert relations(model.suggest(short))[long] == "same"
    assert relations(model.suggest(long))[short.removeprefix("en:")] == "same"


def test_no_fragment_and_no_part_of_the_query_is_suggested(model):
    found = {term.lower() for term in relations(model.suggest("fuel cell", k=60))}
    assert "anode" in found
    assert not found & {"fuel", "cell", "fuel cell", "exchange membrane", "oxide fuel cell", "book", "zelle"}


def test_a_phrase_that_the_model_lacks_is_understood_through_its_words(model):
    found = relations(model.suggest("wind turbine gearbox lubrication", k=15))
    assert any("lubric" in term or "bearing" in term or "gear" in term for term in found)
    assert not {"wind", "turbine", "wind turbine", "gearbox", "lubrication"} & set(found)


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


def test_a_feature_that_this_version_lacks_is_refused(model):
    newer = with_associations(model, lambda old: replace(old, weights={"suggest": {"telepathy": 1.0}}))
    with pytest.raises(InputError, match="telepathy"):
        newer.suggest("pump")
