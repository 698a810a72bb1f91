"""What twinlex writes reads back unchanged, and a reviewed sheet can say no."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sources.samples import write

from twinlex import Glossary, read_glossary
from twinlex.errors import InputError
from twinlex.glossary.write import glossary_rows, write_glossary

HEADER = "de;en;confidence;origin;count_de;count_en;Status\n"
AWKWARD = (
    ("Mutter (Metall)", "nut (metal)"), ("Stahl, rostfrei", "steel, stainless"), ("Eingang/Ausgang", "input/output"),
    ("=Summe", '3/4" pipe'), ("das Wort", "to go"), ("Prozent", "%"), ("# Zeichen", "a | b; c"), ("de", "en"),
)  # fmt: skip


def test_a_status_rejects_a_pair_and_learned_pairs_are_told_apart(tmp_path):
    rows = "Lager;bearing;1;glossary\nNut;nut;0,9;learned;3;3;Nein\nRiss;crack;0,9;learned;3;3;ok\nÖl;oil;1;learned\n"
    glossary = read_glossary(write(tmp_path, {"a.csv": HEADER + rows}))
    learned = (("Riss", "crack"), ("Öl", "oil"))
    assert glossary == Glossary(("de", "en"), (("Lager", "bearing"), *learned), (("Nut", "nut"),), learned)


def test_a_sheet_may_hold_rejections_alone(tmp_path):
    glossary = read_glossary(write(tmp_path, {"a.csv": "de,en,status\nNut,nut,rejected\n"}))
    assert glossary == Glossary(("de", "en"), rejected=(("Nut", "nut"),))


def test_an_unclear_status_is_an_error_only_in_our_own_sheets(tmp_path):
    with pytest.raises(InputError, match=r"a\.csv, line 2: the status 'x' is unknown"):
        read_glossary(write(tmp_path, {"a.csv": HEADER + "Nut;nut;0.9;learned;3;3;x\n"}))
    assert len(read_glossary(write(tmp_path, {"b.csv": "de,en,status\nRiss,crack,in Arbeit\n"}))) == 1


def test_limits_are_named(tmp_path, caplog):
    many = "; ".join(f"bolt {number}" for number in range(51))
    path = write(tmp_path, {"a.tsv": f"de\ten\nBolzen\t{many}\n{'n' * 201}\tlong\n"})
    assert len(read_glossary(path)) == 50
    assert "more alternatives than the limit of 50" in caplog.text and "the first in line 2" in caplog.text
    assert "limit of 200 characters" in caplog.text and "both sides" not in caplog.text
    with pytest.raises(InputError, match=r"no pairs.*limit of 200 characters.*line 2"):
        read_glossary(write(tmp_path, {"b.tsv": f"de\ten\n{'n' * 201}\tlong\n"}))
    with pytest.raises(InputError, match=r"line 1: has more columns than the limit of 5,000"):
        read_glossary(write(tmp_path, {"c.csv": "de,en," * 3000}))


def test_plain_pairs_need_no_further_column():
    assert glossary_rows(Glossary(("de", "en"), (("Riss", "crack"),))) == [["de", "en"], ["Riss", "crack"]]


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx", "jsonl"])
def test_written_glossaries_read_back(tmp_path, suffix):
    glossary = Glossary(("de", "en"), AWKWARD, (("Nut, eckig", "nut"),), AWKWARD[1:3])
    write_glossary(glossary, tmp_path / f"a.{suffix}")
    assert read_glossary(tmp_path / f"a.{suffix}") == glossary


PIECES = [*"/;,()[]{}<>|#*`\"'=-: ", "der ", "Lager", "oil", "en", "1", "to ", "&amp;", "f"]
TERMS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map(lambda some: " ".join("".join(some).split()))


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.tuples(TERMS.filter(bool), TERMS.filter(bool)), min_size=1, max_size=4, unique=True), st.data())
def test_any_terms_read_back(tmp_path_factory, pairs, data):
    path = tmp_path_factory.mktemp("written") / data.draw(st.sampled_from(["a.csv", "a.tsv", "a.jsonl"]))
    write_glossary(Glossary(("de", "en"), tuple(pairs)), path)
    assert read_glossary(path).pairs == tuple(pairs)
