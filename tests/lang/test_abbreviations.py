import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinlex.lang.abbreviations import defined_abbreviations, short_form

FUNCTION_WORDS = {"the", "a", "of", "and", "in", "aus", "die", "eine", "und"}


def defined(text):
    return list(defined_abbreviations(text, FUNCTION_WORDS))


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We test a planar solid oxide fuel cell (SOFC) at 800 °C.", "SOFC", "solid oxide fuel cell"),
        ("Teile aus kohlenstofffaserverstärktem Kunststoff (CFK)", "CFK", "kohlenstofffaserverstärktem Kunststoff"),
        ("Eine Polymerelektrolytmembran (kurz PEM) trennt die Gase.", "PEM", "Polymerelektrolytmembran"),
        ("Die PEM (proton exchange membrane) leitet Protonen.", "PEM", "proton exchange membrane"),
        ("Small unmanned aerial vehicles (UAVs, or drones) fly.", "UAV", "unmanned aerial vehicles"),
        ("Sensors in the Internet of Things (IoT)", "IoT", "Internet of Things"),
        ("the tip-speed ratio (TSR)", "TSR", "tip-speed ratio"),
        ("Die Kraft-Wärme-Kopplung (KWK) spart.", "KWK", "Kraft-Wärme-Kopplung"),
        ("the state of charge (SC)", "SC", "state of charge"),
    ],
)
def test_definitions_are_found(text, short, long):
    assert defined(text) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "made in Germany (EU)",
        "the iron ion (II)",
        "It is solid. Oxide fuel cells (SOFC) are hot.",
        "a pump (Figure 3)",
        "the PEM stack (PEM)",
        "a solid and very cheap oxide fuel cell (SOFC)",
    ],
)
def test_other_brackets_define_nothing(text):
    assert defined(text) == []


def test_short_forms():
    found = map(short_form, ["LEDs", "IoT", "GaN", "Teil", "VII", "McDonald", "A"])
    assert list(found) == ["LED", "IoT", "GaN", None, None, None, None]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("abAB -/(),.İß\n", max_size=40))
def test_what_is_found_stands_in_the_text(text):
    for short, long in defined(text):
        assert short in text
        assert long in " ".join(text.split())
