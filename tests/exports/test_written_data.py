"""The word lists and sample that ship with the project."""

import csv
import re
from importlib.resources import files
from pathlib import Path

import pytest

from twinlex.glossary.read import read_glossary
from twinlex.lang import language as rules_of
from twinlex.text import TextRules

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_built_in_glossary_needs_no_cleaning():
    lines = files("twinlex.glossary").joinpath("builtin.tsv").read_text(encoding="utf-8").splitlines()
    assert ["\t".join(pair) for pair in read_glossary("builtin").pairs] == lines[1:]


def test_most_built_in_pairs_are_single_words_that_can_seed_a_mapping():
    assert sum(german.isalpha() and english.isalpha() for german, english in read_glossary("builtin").pairs) > 1000


@pytest.mark.parametrize(("side", "language"), [(0, "de"), (1, "en")])
def test_stopwords_are_keys_and_no_technical_terms(side, language):
    rules = TextRules()
    assert {
        word for word in rules_of(language).stopwords if rules.key(word) not in rules_of(language).stopwords
    } == set()
    assert rules_of(language).stopwords & {rules.key(pair[side]) for pair in read_glossary("builtin").pairs} == set()


def test_stopwords_belong_to_one_language():
    assert {"die", "dass", "daß"} <= rules_of("de").stopwords
    assert "die" not in rules_of("en").stopwords
    assert not rules_of("fr").stopwords


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_term_of_the_sample_glossary_occurs_in_the_sample(language):
    text = "\n".join(path.read_text(encoding="utf-8") for path in (EXAMPLES / language).glob("*.md"))
    terms = [row[language] for row in csv.DictReader((EXAMPLES / "glossary.csv").read_text("utf-8").splitlines())]
    assert terms
    assert [term for term in terms if not re.search(rf"\b{term}\b", text, re.IGNORECASE)] == []
