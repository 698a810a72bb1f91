import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinlex.glossary.cells import alternatives, matched


def cell_pairs(left, right):
    return [pair for sides in matched([left], [right], ("de", "en")) for pair in itertools.product(*sides)]


@pytest.mark.parametrize(
    ("cell", "language", "terms"),
    [
        ("stickiness / tackiness", "en", ["stickiness", "tackiness"]),
        ("bolt, screw; stud | pin\nrod", "en", ["bolt", "screw", "stud", "pin", "rod"]),
        ("bolt,screw", "en", ["bolt", "screw"]),
        ("to weld sth. [tech.]", "en", ["weld"]),
        ("the die casting (process (rare))", "en", ["die casting"]),
        ("colo(u)r", "en", ["colour"]),
        ("box(es); shaft[tech.]", "en", ["box", "shaft"]),
        ("A pillar", "en", ["A pillar"]),
        ("capacitor; condenser (deprecated)", "en", ["capacitor"]),
        ("CO<sub>2</sub> laser <CDL>", "en", ["CO2 laser"]),
        ("der Lack / das Öl", "de", ["Lack", "Öl"]),
        ("Schraube(n) {f}", "de", ["Schraube"]),
        ("Schraube{f}(n)", "de", ["Schraube"]),
        ("Schraube, die, -n", "de", ["Schraube"]),
        ("(Kugel)lager", "de", ["Kugellager"]),
        ("Umdrehung {f} /Umdr./", "de", ["Umdrehung"]),
        ("Welle f.; Lager n", "de", ["Welle", "Lager"]),
        ("Stahl, rostfrei", "de", ["Stahl, rostfrei"]),
        ("Ein- / Ausgang", "de", ["Ein- / Ausgang"]),
        ("1,5\u00a0mm Blech", "de", ["1,5 mm Blech"]),
        ("m / s", "de", ["m / s"]),
        ("Mutter &amp; Schraube&nbsp;\0", "de", ["Mutter & Schraube"]),
        ("**die Welle** / `Achse`", "de", ["Welle", "Achse"]),
        ("?", "de", []),
    ],
)
def test_cells_are_cleaned(cell, language, terms):
    assert alternatives(cell, language) == terms


@pytest.mark.parametrize(
    "name",
    [
        "poly(lactic acid)", "poly (ethylene oxide)", "poly(2-(dimethylamino)ethyl methacrylate)", "Poly(styrol)",
        "Chrom(VI)-oxid", "Mangan(IV)oxid", "lead (II) nitrate", "Eisen(II,III)-oxid", "benzo[a]pyrene",
        "Benzo(a)pyren", "Bis(2-ethylhexyl)phthalat", "Tris(hydroxymethyl)aminomethan", "(S)-Milchsäure",
        "(2R,3S)-Weinsäure", "(±)-menthol", "(meth)acrylate", "(Trimethylsilyl)acetylen", "bicyclo[2.2.1]heptane",
        "N,N'-Dimethylharnstoff", "N,N,N′,N′-tetramethylethylenediamine", "2,2'-Bipyridin", "α,β-unsaturated ketone",
        "trans,trans-Farnesol", "D,L-Lactid", "o,p'-DDT", "11β,17α-diol", "Ca(OH)2", "poly(styrene/butadiene)",
    ],
)  # fmt: skip
def test_chemical_names_stay_whole(name):
    assert cell_pairs(name, name) == [(name, name)]
    assert cell_pairs(f"{name} (fest), Stoff", "agent") == [(name, "agent"), ("Stoff", "agent")]


def test_slashes_part_words_but_not_units():
    for term in ("km/h", "I/O", "TCP/IP", "U/min", "read/write head"):
        assert cell_pairs(term, term) == [(term, term)]
    assert cell_pairs("Haftung", "stickiness/tackiness") == [("Haftung", "stickiness"), ("Haftung", "tackiness")]
    assert cell_pairs("Eingabe/Ausgabe", "input/output") == [("Eingabe", "input"), ("Ausgabe", "output")]
    assert cell_pairs("Eingabe/Ausgabe", "I/O") == [("Eingabe/Ausgabe", "I/O")]
    assert len(cell_pairs("Klebrigkeit / Haftung", "stickiness / tackiness")) == 4


def test_bars_on_both_sides_pair_in_order():
    found = cell_pairs("Rohr {n}; Röhre {f} | Rohre {pl}", "pipe | pipes")
    assert found == [("Rohr", "pipe"), ("Röhre", "pipe"), ("Rohre", "pipes")]


PIECES = [*"/;,()[]{}<>| -\n", "der ", " f", "Lager", "Öl", "fest", "1", "to ", "N", "poly", "II"]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_cleaned_terms_are_trimmed_and_made_of_the_cell(cell):
    for term in alternatives(cell, "de"):
        assert term == " ".join(term.split()) and set(term) <= set(f"{cell} ")
