"""Composed and listed translations, and honest confidence, asked of the bundled model."""

import csv
import random

import pytest
from conftest import ROOT

import twinlex
from twinlex.glossary.decisions import Decisions
from twinlex.lang import language
from twinlex.lang.cuts import cuts, joined
from twinlex.lexicon.records import Records


@pytest.fixture(scope="module")
def model():
    return twinlex.load()


def terms(answer):
    return [result.term for result in answer]


@pytest.mark.parametrize(
    ("query", "translation"),
    [
        ("Titanventil", "titanium valve"),
        ("Kobaltschichtdickenmessung", "cobalt layer thickness measurement"),
        ("Laser-Rührwerk", "laser agitator"),
        ("keramischer Kolben", "ceramic piston"),
        ("Nanozahnrad", "nanogear"),
        ("Tiefe des Zylinderkopfs", "cylinder head depth"),
        ("titanium valve", "Titanventil"),
        ("lubrication robot", "Schmierroboter"),
        ("maintenance drone", "Wartungsdrohne"),
        ("magnetic valve seat", "magnetischer Ventilsitz"),
        ("hydraulic microscope", "hydraulisches Mikroskop"),
        ("hardness of titanium", "Titanhärte"),
    ],
)
def test_a_term_that_no_text_has_is_composed(model, query, translation):
    found = {result.term: result for result in model.translate(query)}
    assert found[translation].composed and found[translation].count == 0


@pytest.mark.parametrize("query", ["Natriumionenbatterie", "Tandemsolarzelle", "Titanventil", "hairpin winding"])
def test_weak_inventions_do_not_follow_a_sure_answer(model, query):
    assert all(one.confidence > 0.06 for one in model.translate(query) if one.composed)


def test_a_known_part_is_not_read_literally(model):
    first, *others = model.translate("Gleichstromleistungsschalter")
    assert first.term == "DC circuit breaker"
    assert all(first.confidence + one.confidence <= 1 for one in others if "breaker" not in one.term)


@pytest.mark.parametrize(
    ("query", "parts"),
    [
        ("direct air capture", "direct + air + capture"),
        ("Wasserstoffdirektreduktion", "Wasserstoff + direkt + Reduktion"),
    ],
)
def test_every_part_is_named_and_translated(model, query, parts):
    answer = model.translate(query)
    assert parts in answer.note
    assert answer[0].composed and "Luftbild" not in terms(answer)


def test_an_unsure_invention_is_called_a_guess(model):
    answer = model.translate("direct air capture")
    assert "guesses" in answer.note and not answer.did_you_mean


def test_loan_words_are_rewritten(model):
    assert terms(model.translate("Thixoelastizität"))[0] == "thixoelasticity"
    assert terms(model.translate("magnetotribology"))[0] == "Magnetotribologie"


@pytest.mark.parametrize(("query", "first"), [("Lager", "bearing"), ("Mutter", "nut"), ("en:spring", "Feder")])
def test_the_technical_sense_wins_without_the_glossary(model, query, first):
    assert terms(model.translate(query, use_glossary=False))[0] == first


def test_a_listed_pair_names_its_source_and_is_no_glossary_pair(model):
    first = model.translate("Festoxidbrennstoffzelle")[0]
    assert (first.term, first.glossary, first.composed) == ("solid oxide fuel cell", False, False)
    assert first.sources and first.confidence < 1


@pytest.mark.parametrize(
    ("query", "wrong"),
    [
        ("Sicke", "thickness"),
        ("Elektrolyseur", "electrolysis"),
        ("galling", "aufrufen"),
        ("condition monitoring", "überwachend"),
        ("AC machine", "Gleichstrommaschine"),
        ("Stromrichter", "current direction"),
        ("Sonderabfall", "special case"),
        ("Kluppe", "flap"),
        ("Weiche", "soft"),
        ("Laser", "read"),
    ],
)
def test_a_look_alike_lends_no_confidence(model, query, wrong):
    assert all(result.confidence < 0.2 for result in model.translate(query) if result.term == wrong)


def test_a_rare_word_is_unknown_and_not_a_typo(model):
    answer = model.translate("Kluppe")
    assert "Klappe" in answer.did_you_mean and all(result.confidence < 0.2 for result in answer)


@pytest.mark.parametrize(
    ("query", "part"), [("Titanventil", "valve"), ("Küstenschutz", "coastal"), ("maintenance drone", "Drohne")]
)
def test_no_answer_drops_a_part(model, query, part):
    assert part not in terms(model.translate(query, k=50))


def test_both_halves_of_a_shared_head_are_translated(model):
    assert terms(model.translate("Ein- und Ausgänge"))[0] == "input / output"


def test_few_rare_trade_words_get_a_confident_wrong_answer(model):
    with (ROOT / "benchmarks" / "rare-trade-words.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    wrong = 0
    for row in rows:
        right = row["translations"].lower().split("|")
        answer = model.translate(row["term"], source=row["language"], k=1)
        wrong += any(one.confidence >= 0.5 and one.term.lower() not in right for one in answer)
    assert wrong / len(rows) <= 0.05


def test_any_text_gets_an_answer_with_falling_confidences(model):
    pieces = [
        "Öl",
        "pumpe",
        "s",
        "-",
        " ",
        " of ",
        "heat",
        "a",
        "ing",
        "{}",
        "~",
        "3D",
        "ß",
        "elektrische",
        "é",
        ":innen",
        "/",
    ]
    dice = random.Random(0)
    for answer in model.translate_many("".join(dice.choices(pieces, k=dice.randint(1, 7))) for _ in range(300)):
        confidences = [result.confidence for result in answer]
        assert confidences == sorted(confidences, reverse=True) and all(0 <= one <= 1 for one in confidences)
        assert all(term.strip() and not set(term) & set("{}~") for term in terms(answer))


@pytest.mark.parametrize(
    ("code", "key"),
    [("de", "wärmepumpe"), ("de", "cnc-fräse"), ("de", "elektrischer strom"), ("en", "degree of freedom")],
)
def test_every_cut_joins_again(code, key):
    rules = language(code)
    found = list(cuts(key, rules, lambda _: True))
    assert found and {joined(cut.template, cut.head, rules, lambda _: "er") for cut in found} == {key}


def test_records_hold_what_a_dictionary_does():
    dice = random.Random(1)
    first, second = ({f"ö{dice.randrange(300)}": [dice.randrange(9)] for _ in range(200)} for _ in range(2))
    records = Records.of(first).joined(Records.of(second), lambda ours, theirs: ours + theirs)
    for key in (f"ö{number}" for number in range(400)):
        assert records.get(key) == (first.get(key, []) + second.get(key, []) or None)
    assert Records.of({}).get("ö") is None


@pytest.mark.parametrize(
    ("query", "wrong"),
    [
        ("nichtleitende Schicht", "conductive layer"),
        ("ungehärteter Stahl", "hardened steel"),
        ("uncoated steel", "beschichteter Stahl"),
        ("resistance to corrosion", "Widerstandszukorrosion"),
        ("3-phase motor", "3phasenmotor"),
        ("electric aviation", "elektrisches Luftfahrt"),
        ("green steel", "greer Stahl"),
        ("vehicle-to-grid", "Fahrzeugzunetz"),
    ],
)
def test_no_answer_is_the_opposite_or_no_word(model, query, wrong):
    found = terms(model.translate(query, k=30))
    assert found and wrong not in found


@pytest.mark.parametrize(
    ("query", "code"), [("DE: Last", "de"), ("unshielded cable", "en"), ("ungekühlter Sensor", "de")]
)
def test_the_language_is_told_by_a_loose_prefix_or_the_known_words(model, query, code):
    assert model.translate(query).language == code


def test_a_decision_about_a_misread_word_stays_with_that_word(model, tmp_path):
    own = model.with_decisions(Decisions(tmp_path))
    own.decide_many([({"de": "Riet", "en": "reed"}, True), ({"de": "Kuplung", "en": "clutch"}, False)])
    assert (own.translate("Riet")[0].term, own.translate("Riet")[0].confidence) == ("reed", 1)
    assert "reed" not in terms(own.translate("de:Rate"))
    assert "clutch" in terms(own.translate("Kupplung")) and "clutch" not in terms(own.translate("Kuplung"))
