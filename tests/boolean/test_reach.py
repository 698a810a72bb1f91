"""Floors under what a block finds, with the starter, among texts that librarians filed under its topic or not."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from statistics import mean

from twinlex.boolean import boolean_query


def as_fts5(query):
    """One block of the form for Web of Science, in SQLite's syntax."""
    patterns = query.removeprefix("TS=(").removesuffix(")").split(" OR ")
    phrases = (re.findall(r"(\w+)(\*?)", pattern) for pattern in patterns)
    return " OR ".join(" + ".join(f'"{word}"{star}' for word, star in words) for words in phrases)


def scores(database, topics, query_for):
    """Mean recall over all queries, and mean precision over those that find something."""
    recalls, precisions = [], []
    for topic in topics:
        relevant = {(one, language) for language, ids in topic["relevant"].items() for one in ids}
        for language in ("de", "en"):
            found = set(database.execute("SELECT id, language FROM texts(?)", [query_for(topic[language], language)]))
            recalls.append(len(found & relevant) / len(relevant))
            precisions += [len(found & relevant) / len(found)] if found else []
    return mean(recalls), mean(precisions)


def test_a_block_finds_far_more_than_the_typed_phrase_and_little_else(starter, shared_data):
    topics = list(map(json.loads, (shared_data / "library" / "topics-dev.jsonl").read_bytes().splitlines()))[::2]

    def block(term, language):
        query = boolean_query(f"{language}:{term}", database="wos", model=starter).query
        return " AND ".join(f"({as_fts5(part)})" for part in query.split(" AND "))

    with (
        closing(sqlite3.connect(":memory:")) as database,
        gzip.open(shared_data / "library" / "test.jsonl.gz") as lines,
    ):
        texts = ({"title": ""} | json.loads(line) for line in lines)
        database.execute("CREATE VIRTUAL TABLE texts USING fts5(id UNINDEXED, language UNINDEXED, title, text)")
        database.executemany("INSERT INTO texts VALUES (:id, :language, :title, :text)", texts)
        typed = scores(database, topics, lambda term, _: f'"{term}"')
        recall, precision = scores(database, topics, block)
    print(f"Recall and precision: typed {typed[0]:.2f}, {typed[1]:.2f}; block {recall:.2f}, {precision:.2f}")
    assert recall > 1.8 * typed[0]
    assert precision > 0.75 * typed[1]
