import csv
import io
import sqlite3

import pytest
import tantivy
from hypothesis import given, settings
from hypothesis import strategies as st
from web.sample import FORMULA

from twinlex.query.boolean import boolean_query


@pytest.mark.parametrize(
    ("concepts", "avoided", "expected"),
    [
        ([["weld"]], [], '"weld"'),
        ([["heat exchanger", "Kühler", "kühler"]], [], '"heat exchanger" OR "Kühler"'),
        ([["a", "b"]], ["c"], '("a" OR "b") NOT "c"'),
        ([["a", "b"], ["c"]], ["d", "e"], '(("a" OR "b") AND "c") NOT ("d" OR "e")'),
        ([['1/2" pipe\\', "OR", "C++"]], ['"'], '"1/2 pipe" OR "OR" OR "C++"'),
        ([["?"]], ["a"], ""),
    ],
)
def test_boolean_query(concepts, avoided, expected):
    assert boolean_query(concepts, avoided) == expected


NOISE = st.lists(st.sampled_from([*"\"\\()*?:^~-+'„“\n", " OR ", " NOT "]), max_size=4).map("".join)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(NOISE, min_size=4, max_size=4))
def test_real_engines_read_any_term_as_a_phrase(noise):
    a, b, c, d = (
        f"{around} {word} {around}" for word, around in zip(["alpha", "beta", "gamma", "delta"], noise, strict=True)
    )
    query = boolean_query([[a, b], [c]], [d])
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE pages USING fts5(body)")
    database.executemany("INSERT INTO pages VALUES (?)", [(a + c,), (b + c,), (a + b,), (c,), (a + c + d,)])
    assert database.execute("SELECT rowid FROM pages(?)", [query]).fetchall() == [(1,), (2,)]
    database.close()
    tantivy.Index(tantivy.SchemaBuilder().add_text_field("body").build()).parse_query(query, ["body"])


def accept(client, de, en):
    client.put("/api/decisions", json={"terms": {"de": de, "en": en}, "accepted": True})


def test_translations_of_each_other_are_never_both_required(client):
    accept(client, "Wärmetauscher", "heat exchanger")
    asked = "/api/query?q=de:Wärmetauscher&q=pump&q=heat exchanger"
    assert client.get(asked).json()["query"] == '"Wärmetauscher" OR "heat exchanger" OR "pump"'
    assert client.get(f"{asked}&match=all").json()["query"] == '("Wärmetauscher" OR "heat exchanger") AND "pump"'


def test_accepted_translations_join_the_query_on_request(client):
    accept(client, "Förderpumpe", "pump")
    assert client.get("/api/query?q=pump").json()["query"] == '"pump"'
    assert client.get("/api/query?q=pump&translated=1").json()["query"] == '"pump" OR "Förderpumpe"'


def test_the_table_keeps_text_as_text(client):
    accept(client, "Wärmetauscher", "heat exchanger")
    response = client.get("/api/terms.csv", params={"q": ["de:Wärmetauscher", f"de:{FORMULA}"], "avoid": "qqqq"})
    assert response.headers["content-disposition"] == 'attachment; filename="terms.csv"'
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")))) == [
        ["term", "language", "use", "count", "translations"],
        ["Wärmetauscher", "de", "include", "1840", "heat exchanger"],
        [f"'{FORMULA}", "de", "include", "1600", ""],
        ["qqqq", "", "exclude", "0", ""],
    ]
