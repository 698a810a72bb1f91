import pytest

from twinlex.errors import InputError
from twinlex.lang import Language, language
from twinlex.lang.compounds import split
from twinlex.lang.grammar import grammar
from twinlex.lang.language import PAST, PRESENT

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


def analysed(counts, code, activities=()):
    labels = {word.lower(): word for word in counts}
    return grammar(code).inflections(labels, dict(zip(labels, counts.values(), strict=True)), activities)


def test_german_forms_find_their_base():
    found = {word: one.base for word, one in analysed(GERMAN, "de").items()}
    expected = {"schrauben": "schraube", "wälzlagern": "wälzlager", "oel": "öl", "geschweißten": "geschweißt"}
    assert found.items() >= (expected | {"schweissen": "schweißen", "innovativen": "innovativ"}).items()


def test_german_words_that_only_look_alike_stay_apart():
    found = analysed(GERMAN, "de")
    for one, other in [("schweißen", "schweiß"), ("maße", "masse"), ("daten", "datum"), ("schranke", "schrank")]:
        assert found[one].base != found[other].base


def test_an_activity_is_no_plural():
    counts = {"Härte": 50, "Härten": 30}
    assert analysed(counts, "de")["härten"].base == "härte"
    assert analysed(counts, "de", {"härten"})["härten"].base == "härten"


@pytest.mark.parametrize(
    ("code", "counts", "word", "base"),
    [
        ("de", {"lesen": 90, "Laser": 50, "las": 9}, "laser", "laser"),
        ("de", {"log": 50, "Lüge": 9, "lügen": 5}, "log", "log"),
        ("de", {"logging": 50}, "logging", "logging"),
        ("de", {"Dehnungsmessstreifen": 50}, "dehnungsmessstreifen", "dehnungsmessstreifen"),
        ("de", {"Stellschrauben": 50, "Gußeisen": 40, "Gusseisen": 3}, "gußeisen", "gusseisen"),
        ("de", {"Kunde": 50, "Kund:innen": 5}, "kund:innen", "kunde"),
        ("de", {"Adaptive": 50, "adaptiven": 9, "adaptiver": 5, "adaptiv": 4}, "adaptive", "adaptiv"),
        ("en", {"lens": 50, "lenses": 30, "lense": 2}, "lenses", "lens"),
        ("en", {"cases": 50, "case": 30, "CAS": 2}, "cases", "case"),
        ("en", {"fiber": 50, "fibres": 30, "fibre": 20}, "fibres", "fiber"),
        ("en", {"for": 50, "four": 30}, "four", "four"),
    ],
)
def test_bases_are_real_words(code, counts, word, base):
    assert analysed(counts, code)[word].base == base


@pytest.mark.parametrize("code", ["de", "en", "nl"])
def test_rules_are_stored_whole(code):
    stored = language(code).to_json()
    assert Language.from_json(stored).to_json() == stored
    with pytest.raises(InputError, match="Upgrade"):
        Language.from_json(stored | {"vowel_harmony": True})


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
    cut = split(word, {known: (known, 100) for known in words}.get, language("de"))
    assert (cut and (cut.modifier, cut.head)) == parts


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("de", "schweißen schweißer schweißung geschweißt schweissend"),
        ("de", "wickeln wicklung"),
        ("en", "cut cutter cutting"),
    ],
)
def test_relatives_share_a_root(code, words):
    assert len({language(code).root_and_suffix(word)[0] for word in words.split()}) == 1


def test_participles():
    assert [language("en").participle(word) for word in ("welded", "welding", "speed", "ring")] == [PAST, PRESENT, 0, 0]
    assert [language("de").participle(word) for word in ("gehärtet", "kühlend", "kühlen")] == [PAST, PRESENT, 0]


def test_spellings():
    assert {"größe", "groesse"} <= set(language("de").respellings("groesse"))
    assert len(list(language("de").respellings("ss" * 40))) <= 32
    assert language("de").sound("kondensator")[:8] == language("en").sound("condensation")[:8]
