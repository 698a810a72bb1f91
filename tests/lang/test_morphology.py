import numpy as np
import pytest

from twinlex.lang.compounds import split
from twinlex.lang.inflection import inflections
from twinlex.lang.roots import PAST, PRESENT, participle, root_and_suffix
from twinlex.lang.spelling import respellings, sound
from twinlex.vectors import Vocabulary

GERMAN = {
    "Schraube": 90, "Schrauben": 80, "Schweißen": 70,
    "Wälzlager": 60, "Wälzlagern": 50, "Oel": 45, "Öl": 40, "Maße": 35,
    "Masse": 30, "Daten": 25, "Datum": 24, "geschweißt": 20, "geschweißte": 19, "geschweißten": 18, "geschweißter": 17,
    "Schweissen": 9, "innovativen": 8, "Schranke": 7, "Schrank": 6, "Schweiß": 2,
}  # fmt: skip
ENGLISH = {
    "bearing": 50,
    "bearings": 40,
    "weld": 30,
    "welding": 20,
    "ground": 15,
    "grind": 10,
    "batteries": 9,
    "battery": 8,
}


def analysed(counts, language):
    return inflections(
        Vocabulary([word.lower() for word in counts], np.array(list(counts.values())), list(counts)),
        language,
    )


def test_german_forms_find_their_base():
    found = {word: one.base for word, one in analysed(GERMAN, "de").items()}
    expected = {"schrauben": "schraube", "wälzlagern": "wälzlager", "oel": "öl", "geschweißten": "geschweißt"}
    assert found.items() >= (expected | {"schweissen": "schweißen", "innovativen": "innovativ"}).items()


def test_german_words_that_only_look_alike_stay_apart():
    found = analysed(GERMAN, "de")
    for one, other in [("schweißen", "schweiß"), ("maße", "masse"), ("daten", "datum"), ("schranke", "schrank")]:
        assert found[one].base != found[other].base


def test_an_activity_is_no_plural():
    vocabulary = Vocabulary(["härte", "härten"], np.array([50, 30]), ["Härte", "Härten"])
    assert inflections(vocabulary, "de")["härten"].base == "härte"
    assert inflections(vocabulary, "de", activities={"härten"})["härten"].base == "härten"


def test_english_plurals_join_but_verb_forms_only_share_a_family():
    found = analysed(ENGLISH, "en")
    assert (found["bearings"].base, found["batteries"].base) == ("bearing", "battery")
    assert (found["welding"].base, found["welding"].family) == ("welding", "weld")
    assert found["ground"].family == "ground"


def test_a_language_without_a_dictionary_keeps_its_words():
    assert analysed({"umntu": 3}, "xh")["umntu"].base == "umntu"


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("arbeitsplatz", ("arbeit", "platz")),
        ("schweißnaht", ("schweißen", "naht")),
        ("erdgas", ("erde", "gas")),
        ("wärmetauscher", ("wärme", "tauscher")),
        ("abdampf", ("ab", "dampf")),
        ("eigenschaft", None),
        ("xqzplatz", None),
    ],
)
def test_compounds(word, parts):
    words = ["arbeit", "platz", "schweißen", "naht", "erde", "gas", "wärme", "tauschen", "dampf", "eigen", "schaft"]
    cut = split(word, {known: (known, 100) for known in words}.get, "de")
    assert (cut and (cut.modifier, cut.head)) == parts


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("de", "schweißen schweißer schweißung geschweißt schweissend"),
        ("de", "wickeln wicklung"),
        ("en", "cut cutter cutting"),
    ],
)
def test_relatives_share_a_root(language, words):
    assert len({root_and_suffix(word, language)[0] for word in words.split()}) == 1


def test_participles():
    assert [participle(word, "en") for word in ("welded", "welding", "speed", "ring")] == [PAST, PRESENT, 0, 0]
    assert [participle(word, "de") for word in ("gehärtet", "kühlend", "kühlen")] == [PAST, PRESENT, 0]


def test_spellings():
    assert {"größe", "groesse"} <= set(respellings("groesse"))
    assert len(list(respellings("ss" * 40))) <= 32
    assert sound("kondensator")[:8] == sound("condensation")[:8]
