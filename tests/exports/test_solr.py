"""The synonym file, in a Lucene index with the analyser that the docs give."""

import logging
import os
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest
from exports.samples import GLOSSARY, small_model

import twinlex
from twinlex.exports.inflected import inflected_forms

PAIRS = [("Last", "load"), ("Lot", "solder"), ("Bad", "bath"), ("Bug", "bow"), ("Mutter", "nut"), ("Tank", "vessel")]
PAIRS += [("Kolbenpumpe", "piston pump"), ("Prozent", "%"), *GLOSSARY]
TERMS = {"de": ["Mutter", "Last", "Tank", "Nut"], "en": ["tank", "nut", "last"]}
TEXTS = {term for pair in PAIRS for term in pair} - {"%"} | {"Kolbenpumpen", "piston pumps", "last", "Wälzlagern"}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    jars = [jar for name in ("core", "analyzers-common") for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*")]
    if not jars or not shutil.which("javac"):
        pytest.skip("needs a JDK and Debian's liblucene8-java")
    folder = tmp_path_factory.mktemp("lucene")
    twinlex.export(small_model(PAIRS, TERMS), "solr", folder / "both")
    twinlex.export(small_model(PAIRS, TERMS), "solr", folder / "german", language="de")
    (folder / "texts.txt").write_text("\n".join(TEXTS), encoding="utf-8")
    program = Path(__file__).with_name("Search.java")
    call = ["java", "-XX:TieredStopAtLevel=1", "-cp", os.pathsep.join(map(str, jars)), program, "both", "german"]
    hits = defaultdict(set)
    for line in subprocess.check_output(call, cwd=folder, encoding="utf-8").splitlines():
        file, query, hit = line.split("\t")
        hits[file, query].add(hit)
    return hits


def test_each_pair_works_both_ways_and_joins_no_other(found):
    for german, english in GLOSSARY:
        assert english in found["both", german] and german in found["both", english]
    assert found["both", "voltage"] == {"voltage", "Spannung"}


def test_plurals_find_singulars_and_plurals(found):
    forms = {"Kolbenpumpe", "Kolbenpumpen", "piston pump", "piston pumps"}
    assert all(found["both", form] == forms for form in forms)
    assert "rolling bearing" in found["both", "Wälzlagern"]


def test_false_friends_set_no_rule_off(found):
    assert found["both", "last"] == {"last", "Last"}
    assert all(found["both", word] == {word} for word in ("Lot", "Bad", "Bug", "nut", "load", "solder"))
    assert found["both", "Mutter"] == {"Mutter", "nut"}, "nut is more frequent in English"
    assert found["both", "Tank"] == {"Tank"}, "no list has it, but its two vectors differ"


def test_queries_of_a_known_language_keep_false_friends(found):
    assert "load" in found["german", "Last"] and found["german", "load"] == {"load"}


def test_rules_that_do_nothing_or_harm_are_left_out(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("twinlex"), "propagate", True)
    pairs = [("Pumpe", "pump"), ("pumpe", "Pump"), ("Motor", "motor"), ("Matrize", "die")]
    with caplog.at_level(logging.INFO, "twinlex"):
        assert twinlex.export(small_model(pairs), "solr", tmp_path / "synonyms.txt") == 1
    assert (tmp_path / "synonyms.txt").read_text("utf-8").splitlines()[1:] == ["pumpe, pumpen, pump, pumps"]
    assert "Matrize / die" in caplog.text


@pytest.mark.parametrize(
    ("term", "language", "form"),
    [
        ("Zugkraft", "de", "zugkräfte"),
        ("CNC-Maschine", "de", "cnc-maschinen"),
        ("elektrischer Strom", "de", "elektrische ströme"),
        ("degree of freedom", "en", "degrees of freedom"),
        ("storage battery", "en", "storage batteries"),
    ],
)
def test_forms(term, language, form):
    assert form in map(str.lower, inflected_forms(term, language))
