"""Ready blocks, written for each database."""

import os
import random
import re
import shutil
import sqlite3
import subprocess
from pathlib import Path

import numpy as np
import pytest

from twinlex.boolean import DATABASES, Block, BlockTerm, boolean_query
from twinlex.lexicon.space import Space
from twinlex.model import Model
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary


def block(*terms, excluded=False):
    return Block(tuple(BlockTerm(term[3:], term[:2]) for term in terms), excluded)


def written(model, database, *blocks):
    return boolean_query(blocks, database=database, model=model)


def codes(query):
    return [note.code for note in query.notes]


BLOCKS = (
    block("en:heat exchanger", "de:Wärmetauscher"),
    block("en:LED"),
    block("de:Kugellager", "en:ball bearing", excluded=True),
)
EXPECTED = {
    "plain": '(("heat exchanger" OR "Wärmetauscher") AND "LED") NOT ("Kugellager" OR "ball bearing")',
    "scopus": 'TITLE-ABS-KEY("heat exchanger*" OR Wärmetauscher*) AND TITLE-ABS-KEY("LED" OR "LEDs") '
    'AND NOT TITLE-ABS-KEY(Kugellager* OR "ball bearing*")',
    "wos": 'TS=("heat exchanger*" OR Wärmetauscher*) AND TS=("LED" OR "LEDs") NOT TS=(Kugellager* OR "ball bearing*")',
    "ieee": '(("All Metadata":"heat exchanger*" OR "All Metadata":Wärmetauscher*) AND ("All Metadata":"LED" OR '
    '"All Metadata":"LEDs")) NOT ("All Metadata":Kugellager* OR "All Metadata":"ball bearing*")',
    "espacenet": '(ta="heat exchanger*" OR claims=Wärmetauscher*) AND (ta="LED" OR ta="LEDs") '
    'NOT (claims=Kugellager* OR ta="ball bearing*")',
    "patentscope": '((EN_ALLTXT:("heat exchanger") OR DE_ALLTXT:("Wärmetauscher")) AND EN_ALLTXT:("LED")) '
    'ANDNOT (DE_ALLTXT:("Kugellager") OR EN_ALLTXT:("ball bearing"))',
    "depatisnet": "BI=((heat(W)exchanger?) OR Wärmetauscher?) AND BI=(LED OR LEDs) "
    "NOT BI=(Kugellager? OR (ball(W)bearing?))",
}


@pytest.mark.parametrize("database", EXPECTED)
def test_each_database_has_its_syntax(starter, database):
    query = written(starter, database, *BLOCKS)
    assert (query.query, query.notes) == (EXPECTED[database], ())


def test_google_patents_excludes_each_form_by_a_minus(starter):
    blocks = block("en:heat exchanger"), block("en:LED"), block("en:ball bearing", excluded=True)
    assert written(starter, "google-patents", *blocks).query == (
        '("heat exchanger" OR "heat exchangers") ("LED" OR "LEDs") -"ball bearing" -"ball bearings"'
    )


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("en:lithium battery", '"lithium batter*"'),
        ("en:degree of freedom", '"degree* of freedom"'),
        ("de:neuronales Netz", '"neuronal* Netz*"'),
        ("de:Schweißnaht", "Schweißnaht* OR Schweißnähte*"),
        ("de:Zirkonschweißnaht", "Zirkonschweißnaht* OR Zirkonschweißnähte*"),
        ("en:arc", '"arc" OR "arcs"'),
        ("en:engine*", "engine*"),
        ("en:ab*", '"ab"'),
    ],
)
def test_a_term_is_truncated_where_that_is_safe_or_asked_for(starter, term, expected):
    assert written(starter, "wos", block(term)).query == f"TS=({expected})"


@pytest.mark.parametrize(
    ("word", "expected"),
    [("engine", '"engine" OR "engines"'), ("weld", "weld*"), ("Gift", '"Gift" OR "Gifts"'), ("Pumpe", "Pumpe*")],
)
def test_no_truncation_where_the_vocabulary_shows_that_it_finds_other_words(word, expected):
    def space(language, words):
        return Space(language, Vocabulary.of(words.split(), [10] * 6), np.eye(6, dtype=np.float32))

    german = space("de", "pumpe pumpen pumpenhaus haus gift gifts")
    model = Model((german, space("en", "engine engines engineering weld welds giftedness")), TextRules())
    term = f"{'de' if word.istitle() else 'en'}:{word}"
    assert written(model, "wos", block(term)).query == f"TS=({expected})"


def test_truncation_excludes_nothing_that_is_searched_for(starter):
    query = written(starter, "wos", block("de:Spannungsriss"), block("de:Spannung", excluded=True))
    assert query.query.endswith('NOT TS=("Spannung" OR "Spannungen")')


def many(count, language, start=0):
    return [f"{language}:term{number}" for number in range(start, start + count)]


def test_espacenet_keeps_the_first_terms_of_every_block_and_names_the_others(starter):
    blocks = [block(*many(8, "en", start), *many(8, "de", start)) for start in (0, 100)]
    query = written(starter, "espacenet", *blocks)
    kept = [str(number) for number in (*range(5), *range(100, 105))]
    assert re.findall(r'ta="term(\d+)"', query.query) == re.findall(r'claims="term(\d+)"', query.query) == kept
    assert (codes(query), len(query.notes[0].terms)) == (["left_out"], 12)
    assert query.blocks == tuple(blocks)


def test_no_block_is_dropped_for_a_limit(starter):
    query = written(starter, "espacenet", *map(block, many(11, "en")))
    assert (query.query.count("ta="), codes(query)) == (11, ["too_long"])


def test_other_limits(starter):
    blocks = block(*many(40, "en")), block(*many(40, "de", 100))
    assert written(starter, "wos", *blocks).query.count("term") == 50
    assert [part.count("term") for part in written(starter, "ieee", *blocks).query.split(" AND ")] == [25, 25]
    pumps = block(*(f"en:{kind} pump" for kind in "heat gear oil fuel vacuum piston water".split()))
    query = written(starter, "ieee", pumps).query
    assert (query.count("*"), '"water pumps"' in query) == (5, True)
    assert written(starter, "patentscope", block(*(term + "*" for term in many(5, "en")))).query.count("*") == 3


def test_a_term_without_a_language_is_searched_in_both(starter):
    assert written(starter, "patentscope", Block((BlockTerm("Inconel"),))).query == (
        'DE_ALLTXT:("Inconel") OR EN_ALLTXT:("Inconel")'
    )


def test_blocks_that_cannot_work_get_a_note(starter):
    assert codes(written(starter, "plain", block("en:pump"), block("en:Pump", excluded=True))) == ["contradiction"]
    query = written(starter, "scopus", block(), block("en:?"), block("en:pump", excluded=True))
    assert (query.query, codes(query)) == ("", ["nothing_required"])


def noisy_cases(count=60):
    """Blocks for (a or b) and c, without d, whose terms are full of what engines take for syntax."""
    choose = random.Random(0).choices
    noise = [*"\"\\()[]{}*?:^~-+'„“\n\t/$#!&|=<.,_", " OR ", " NOT ", " AND "]
    for _ in range(count):
        a, b, c, d = (
            f"{''.join(choose(noise, k=3))} {word} {''.join(choose(noise, k=3))}"
            for word in ("alpha", "beta", "gamma", "delta")
        )
        blocks = block(f"en:{a}", f"de:{b}"), block(f"en:{c}"), block(f"de:{d}", excluded=True)
        texts = [(a, c), (b, c), (a, b), (c,), (a, c, d)]
        yield blocks, [" ".join(" ".join(text).split()) for text in texts]


@pytest.mark.parametrize("database", [name for name in DATABASES if name not in ("plain", "lucene")])
def test_no_term_becomes_syntax(starter, database):
    """Between quotation marks stands nothing that an engine obeys, and outside them only the query's own frame."""
    fields = r"TITLE-ABS-KEY|TS=|BI=|ta=|claims=|(?:DE|EN)_ALLTXT:|\(W\)"
    for blocks, _ in noisy_cases():
        query = written(starter, database, *blocks).query
        frame = re.sub(rf'"[\w .,+*-]+":?|{fields}|(alpha|beta|gamma|delta)\w*[*?]?', "", query)
        assert re.fullmatch(r"(?:[() -]|OR|AND|NOT)*", frame), query
        assert frame.count("(") == frame.count(")")
        assert frame.count("NOT") == (database != "google-patents")


def test_sqlite_reads_the_plain_form(starter):
    for blocks, texts in noisy_cases():
        database = sqlite3.connect(":memory:")
        database.execute("CREATE VIRTUAL TABLE pages USING fts5(body)")
        database.executemany("INSERT INTO pages VALUES (?)", zip(texts))
        found = database.execute("SELECT rowid FROM pages(?)", [written(starter, "plain", *blocks).query]).fetchall()
        database.close()
        assert found == [(1,), (2,)]


def test_lucene_parses_its_form_and_finds_what_was_meant(starter):
    modules = ("core", "analyzers-common", "queryparser", "memory")
    jars = [jar for name in modules for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*")]
    if not jars or not shutil.which("javac"):
        pytest.skip("needs a JDK and Debian's liblucene8-java")
    query = boolean_query(["Kugellagern", "crack"], exclude="pump", database="lucene", model=starter).query
    texts = ["Risse in Kugellagern", "Cracks in ball bearings", "Ball bearings", "Risse im Kugellager von Pumpen"]
    cases = [("standard", query, texts, "1100"), ("german", query, texts, "1100")]
    cases += [
        ("standard", written(starter, "lucene", *blocks).query, texts, "11000") for blocks, texts in noisy_cases()
    ]
    call = ["java", "-XX:TieredStopAtLevel=1", "-cp", os.pathsep.join(map(str, jars))]
    lines = "".join("\t".join([analyser, query, *texts]) + "\n" for analyser, query, texts, _ in cases)
    found = subprocess.check_output([*call, Path(__file__).with_name("RunQueries.java")], input=lines, encoding="utf-8")
    assert found.split() == [expected for *_, expected in cases]
