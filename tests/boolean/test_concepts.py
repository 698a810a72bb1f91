"""What a scout types, as blocks."""

import json
import random
from contextlib import suppress

import pytest

from twinlex.boolean import DATABASES, Block, BlockTerm, boolean_query
from twinlex.errors import InputError, LimitError
from twinlex.glossary.decisions import Decisions


@pytest.fixture
def ask(starter):
    return lambda *concepts, **options: boolean_query(concepts, **{"model": starter} | options)


def terms(query):
    return [[one.term for one in block.terms] for block in query.blocks]


def notes(query, code):
    return [[one.term for one in note.terms] for note in query.notes if note.code == code]


@pytest.mark.parametrize(
    ("typed", "meant", "translation"),
    [
        ("Waelzlager", "Wälzlager", "rolling bearing"),
        ("weldng", "welding", "Schweißen"),
        ("Kugellagern", "Kugellager", "ball bearing"),
        ("heat exchangers", "heat exchanger", "Wärmetauscher"),
    ],
)
def test_a_term_is_searched_in_its_right_form_and_in_both_languages(ask, typed, meant, translation):
    query = ask(typed)
    [block] = terms(query)
    assert (block[0], translation in block, typed in block) == (meant, True, False)
    assert notes(query, "read_as") == [[meant]]


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("carbon fibre", "carbon fiber"),
        ("carbon fiber", "carbon fibre"),
        ("tire", "tyre"),
        ("Schweißnaht", "Schweissnaht"),
        ("Wärmetauscher", "Wärmeübertrager"),
    ],
)
def test_spellings_and_synonyms_join_a_block_and_an_excluded_one(ask, typed, other):
    assert other in terms(ask(typed))[0]
    assert other in terms(ask("pump", exclude=typed))[1]


@pytest.mark.parametrize("typed", ["SOFC", "solid oxide fuel cell"])
def test_an_abbreviation_and_its_long_form_find_each_other(ask, typed):
    [block] = ask(typed).blocks
    assert {BlockTerm("SOFC", "en"), BlockTerm("solid oxide fuel cell", "en")} <= set(block.terms)
    assert any(one.language == "de" and "brennstoffzelle" in one.term.lower() for one in block.terms)


def test_two_letters_are_searched_for_but_never_excluded(ask):
    assert "AI" in terms(ask("artificial intelligence"))[0]
    assert "AI" not in terms(ask("pump", exclude="artificial intelligence"))[1]


def test_stress_is_never_voltage(ask):
    assert "voltage" not in terms(ask("stress"))[0]
    assert not {"stress", "voltage"} <= set(terms(ask("Spannung"))[0])
    query = ask("stress", "voltage")
    first, second = terms(query)
    assert ("voltage" in first, "stress" in second, notes(query, "shared")) == (False, False, [["Spannung"]])


@pytest.mark.parametrize(
    ("concepts", "meant", "other"),
    [
        (["Spannung", "Riss"], "stress", "voltage"),
        (["Spannung", "Transformator"], "voltage", "stress"),
        (["Spannung, voltage", "Riss"], "voltage", "stress"),
    ],
)
def test_own_synonyms_or_else_the_other_concepts_choose_the_meaning(ask, concepts, meant, other):
    query = ask(*concepts)
    assert meant in terms(query)[0]
    assert other not in terms(query)[0]
    assert any(other in offered for offered in notes(query, "other_meanings")) == ("," not in concepts[0])


def test_blocks_that_stand_are_left_alone_and_choose_the_meaning_too(ask):
    ready = Block((BlockTerm("Transformator", "de"),))
    query = ask(ready, "Spannung")
    assert query.blocks[0] == ready
    assert "voltage" in terms(query)[1]
    assert "stress" in terms(ask(Block((BlockTerm("Riss", "de"),)), "Spannung"))[1]


def test_synonyms_are_never_both_required(ask):
    query = ask("heat exchanger", "pump", "Wärmetauscher")
    assert [block[:2] for block in terms(query)] == [["heat exchanger", "Wärmetauscher"], ["pump", "Pumpe"]]


def test_excluding_one_meaning_keeps_the_word_of_the_other(ask):
    query = ask("stress", exclude="voltage")
    assert ["Spannung" in block for block in terms(query)] == [True, False]
    assert notes(query, "not_excluded") == [["Spannung"]]


def test_only_a_comma_before_a_space_parts_synonyms(ask):
    assert terms(ask("heat exchanger, cooler"))[0][:2] == ["heat exchanger", "cooler"]
    assert terms(ask("1,3-butadiene"))[0][0] == "1,3-butadiene"


def test_a_sentence_gives_a_block_for_each_concept(ask):
    assert [block[0] for block in terms(ask("the corrosion of ball bearings in a pump"))] == [
        "corrosion",
        "ball bearing",
        "pump",
    ]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Find cracks inside welds", ["crack", "weld"]),
        ("Reduce friction in gearboxes without oil", ["friction", "gearbox"]),
        ("cooling water pump", ["cooling water pump"]),
        ("CCS, carbon capture and storage", ["CCS"]),
        ("Ein- und Ausgang", ["Eingang"]),
    ],
)
def test_a_brief_is_split_and_a_name_is_not(ask, typed, expected):
    assert [block[0] for block in terms(ask(typed))] == expected


def test_quotation_marks_keep_a_text_as_typed(ask):
    assert [block[0] for block in terms(ask('"wear, and the cure"', '"Kugellagern"'))] == [
        "wear, and the cure",
        "Kugellagern",
    ]


def test_an_unknown_word_is_searched_as_typed_with_a_note(ask):
    query = ask("qxzqvk")
    assert (query.query, notes(query, "untranslated")) == ('"qxzqvk"', [[]])


def test_decisions_count_at_once(starter, ask, tmp_path):
    decisions = Decisions(tmp_path)
    decisions.record({"de": "Kugellager", "en": "ball bearing"}, False)
    decisions.record({"de": "Kugellager", "en": "ball race"}, True)
    [block] = terms(ask("Kugellager", model=starter.with_decisions(decisions)))
    assert ("ball race" in block, "ball bearing" in block) == (True, False)


@pytest.mark.parametrize(
    ("concepts", "options", "error", "message"),
    [
        (["pump", " ?"], {}, InputError, "needs a letter"),
        (["pump NOT boiler"], {}, InputError, "cannot hold NOT"),
        (["(pump OR blower) AND noise"], {}, InputError, "cannot hold AND"),
        (["pump"], {"database": "lens"}, InputError, "Choose from plain"),
        (["pump"] * 21, {}, LimitError, "20 blocks"),
        (["pump, " * 51], {}, LimitError, "50 terms"),
        (["x" * 201], {}, LimitError, "200 characters"),
        (["pump " * 3000], {}, LimitError, "10,000 characters"),
        ([Block((BlockTerm("pompe", "fr"),))], {}, InputError, "not fr"),
    ],
)
def test_what_is_refused(ask, concepts, options, error, message):
    with pytest.raises(error, match=message):
        ask(*concepts, **options)


def test_any_text_gives_a_query_or_a_message(ask):
    choose = random.Random(0).choices
    bits = [*'"„*-,?İß² \n', ", ", "de:", "en:", " und ", " of ", "Pumpe", "fibre", "SOFC", "3D", "İİ", "a"]
    answered = 0
    for database in DATABASES:
        for _ in range(12):
            wanted, unwanted = ("".join(choose(bits, k=5)) for _ in range(2))
            with suppress(InputError):
                answered += bool(ask(wanted, exclude=unwanted, database=database).query)
    assert answered > 60


def test_the_command_prints_the_query_alone(cli):
    expected = boolean_query(["Waelzlager", "crack"], exclude="pump", database="scopus")
    arguments = "query", "Waelzlager", "crack", "--not", "pump", "--for", "scopus"
    done = cli(*arguments)
    assert done.stdout == f"{expected}\n"
    assert 'Read "Waelzlager" as Wälzlager.' in done.stderr
    printed = json.loads(cli(*arguments, "--json").stdout)
    assert printed == expected.to_json()
    assert (printed["for"], [block["not"] for block in printed["blocks"]]) == ("scopus", [False, False, True])
    assert printed["blocks"][0]["terms"][0] == {"term": "Wälzlager", "language": "de"}


def test_or_parts_synonyms_as_a_comma_does(ask):
    assert ask("pump OR blower").blocks == ask("pump, blower").blocks
    assert terms(ask('"exclusive OR gate"'))[0][0] == "exclusive OR gate"


def test_excluding_a_word_of_a_wanted_phrase_is_a_contradiction(ask):
    assert notes(ask("heat pump", exclude="pump"), "contradiction") == [["pump"]]


def test_a_ready_block_may_be_excluded(starter):
    pump, boiler = (Block((BlockTerm(term, "en"),)) for term in ("pump", "boiler"))
    assert boolean_query(pump, exclude=[boiler], model=starter).query == '"pump" NOT "boiler"'
