import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinlex import Document
from twinlex.errors import InputError, LimitError
from twinlex.terminology import listing, tokens
from twinlex.terminology.concepts import concepts
from twinlex.terminology.gathering import Extraction
from twinlex.terminology.listing import terms

EXAMPLES = Path(__file__).parents[2] / "examples"
ENGLISH = """Rotors
The tip speed ratio (TSR) of a wind turbine is an important number. Modern wind turbines run at high tip speed ratios.
A low TSR is typical of a windmill. The angle of attack of each blade depends on the tip-speed ratio.
At large angles of attack the blade stalls, and the windturbine loses power. See /usr/share/rotor_data.txt now."""
GERMAN = """Die Wälzlager der Pumpe sind aus rostfreiem Stahl. In den Wälzlagern steigt die Temperatur.
Der elektrische Widerstand (siehe Abb. 3) wird gemessen. Mit dem elektrischen Widerstand steigen die Verluste.
Die Änderung des elektrischen Widerstands zeigt den Verschleiß. Zahnräder übertragen das Drehmoment."""


def found(*texts, language="en"):
    documents = [Document(text, language, f"{number}.txt") for number, text in enumerate(texts)]
    return {term.term: term for term in Extraction(documents, language)}


def test_a_term_gathers_its_inflections_spellings_and_abbreviation():
    listed = found("Nothing here.", ENGLISH)
    ratio = listed["tip speed ratio"]
    assert set(ratio.forms) == {"tip speed ratios", "tip-speed ratio", "TSR"}
    assert (ratio.count, ratio.documents, ratio.example.id) == (5, 1, "1.txt")
    assert ratio.example.sentence == "The angle of attack of each blade depends on the tip-speed ratio."
    assert set(listed["wind turbine"].forms) == {"wind turbines", "windturbine"}
    assert listed["angle of attack"].forms == ("angles of attack",)
    assert {"tip speed ratio", "wind turbine"} <= set(list(listed)[:4])
    assert listed.keys().isdisjoint({"TSR", "important number", "usr", "rotor data", "depends"})


def test_german_terms_stand_as_in_a_dictionary():
    listed = found(GERMAN, language="de")
    assert listed["Wälzlager"].forms == ("Wälzlagern",)
    assert listed["elektrischer Widerstand"].count == 3
    assert listed["Zahnrad"].forms == ("Zahnräder",)
    assert listed.keys().isdisjoint({"Abb", "Temperatur steigt", "siehe"})


def test_a_passage_in_another_language_gives_no_terms():
    quoted = (
        "Bu çalışmada yatay eksenli rüzgar türbin palalarının tasarımı konusu incelenmiştir rüzgar türbin geometrisi."
    )
    assert not any("rüzgar" in term for term in list(found(f"{ENGLISH}\n{quoted}"))[:10])


def test_a_long_text_lists_only_what_recurs_in_some_form(monkeypatch):
    monkeypatch.setattr(tokens, "LONG_TEXT_TOKENS", 10)
    listed = found(GERMAN, "Das Wälzlager ist heiß.", language="de")
    assert listed["Wälzlager"].count == 3 and "Zahnrad" not in listed


@pytest.mark.parametrize(("side", "language"), [(0, "de"), (1, "en")])
def test_the_sample_gives_its_glossarys_terms_with_translations(side, language):
    import twinlex

    known = {pair[side].lower() for pair in twinlex.read_glossary(["builtin", EXAMPLES / "glossary.csv"]).pairs}
    best = terms(EXAMPLES / language, k=30)
    assert len(best) == 30 and {term.language for term in best} == {language}
    assert sum(term.term.lower() in known for term in best) >= 20
    assert sum(bool(term.translations) for term in best) >= 25
    assert "<table>" in best._repr_html_()


def test_accuracy_on_terms_that_people_marked(shared_data, monkeypatch):
    monkeypatch.syspath_prepend(shared_data.parent / "tools")
    from score_extraction import score_list

    with gzip.open(shared_data / "acter-wind" / "texts.jsonl.gz", "rt", encoding="utf-8") as file:
        figures = score_list(found(*(json.loads(line)["text"] for line in file)), shared_data / "acter-wind")
    assert figures["P@100"] >= 0.8 and figures["P@all"] >= 0.4


PIECES = [*" \n.,-()/\x00\xa0\ufeff", "the ", "of ", "heat", "Pump", "HP", "é", "ß", "12", "z. B.", "İ", "ﬁ", "'s"]


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_sound_terms_and_concepts(text):
    for term in found(text).values():
        assert term.term == term.term.strip() and any(map(str.isalpha, term.term))
        assert 1 == term.documents <= term.count and 0 <= term.score <= 1 and term.example.sentence
    spans = [place for concept in concepts(text, "en") for place in (concept.start, concept.end)]
    assert spans == sorted(spans)


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Remove ice from wind turbine blades.", "en", ["Remove", "ice", "wind turbine blades"]),
        ("Find cracks inside a (low-cost) heat exchanger", "en", ["Find", "cracks", "low-cost", "heat exchanger"]),
        ("Wie findet man Risse in Schweißnähten?", "de", ["findet", "Risse", "Schweißnähten"]),
    ],
)
def test_the_concepts_of_a_brief(text, language, expected):
    listed = concepts(text, language)
    assert [text[one.start : one.end] for one in listed] == expected
    assert listed[-1].score > listed[0].score


def test_concepts_load_no_compiler_and_no_dictionary():
    script = "import sys; from twinlex.terminology.concepts import concepts as c; c('Risse', 'de'); print(*sys.modules)"
    assert not re.search("numba|simplemma|scipy", subprocess.check_output([sys.executable, "-c", script], text=True))


def test_bad_requests_are_named(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no German or English text, only fr"):
        terms([Document("La pompe à chaleur.", "fr")])
    with pytest.raises(InputError, match=r"End its name in \.xlsx"):
        terms(tmp_path / "missing", out=tmp_path / "terms.pdf")
    monkeypatch.setattr(listing, "MAX_CHARACTERS", 100)
    with pytest.raises(LimitError, match="up to 100 characters"):
        terms([Document(ENGLISH, "en")])


def test_the_command(cli, tmp_path):
    (tmp_path / "a.txt").write_text(f"{ENGLISH}\n{GERMAN}", encoding="utf-8")
    lines = [json.loads(line) for line in cli("terms", "a.txt", "-k", 3, "--json", cwd=tmp_path).stdout.splitlines()]
    assert [line["language"] for line in lines] == ["de"] * 3 + ["en"] * 3
    assert list(lines[0]) == ["term", "language", "score", "count", "documents", "forms", "example", "translations"]
    assert lines[0]["example"]["id"].startswith("a.txt")
