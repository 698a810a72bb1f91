import datetime
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import twinlex
from twinlex import Document
from twinlex.errors import InputError, LimitError
from twinlex.search import Match


def ids(hits):
    return [hit.id for hit in hits]


def marked(text, marks):
    return [text[start:end] for start, end in marks]


def test_a_query_finds_both_languages(index):
    hits = index.search("Ventil")
    assert (hits.language, hits.note) == ("de", None)
    assert ids(hits) == ["pumpe", "pump"]
    english = hits[1]
    assert (english.language, english.date, english.url) == ("en", "2020-01-15", "https://example.org/pump")
    assert marked(english.snippet, english.marks) == ["valve"]
    assert english.matches == (Match("Ventil", "valve", translated=True),)
    assert hits[0].matches == (Match("Ventil", "Ventil", translated=False),)


def test_a_snippet_repeats_the_title_only_if_nothing_else_matches(tmp_path, pair_model):
    document = Document("Einbau\nDas Ventil sitzt oben.\nEs ist neu.", "de", title="Pumpe und Ventil")
    index = twinlex.index([document], tmp_path, pair_model)
    assert index.search("valve")[0].snippet == "Einbau · Das Ventil sitzt oben. Es ist neu."
    assert index.search("pump")[0].snippet.startswith("Pumpe und Ventil · Einbau")


def test_inflected_forms_match(index):
    (hit,) = index.search("pump", to="de")
    assert marked(hit.snippet, hit.marks) == ["Pumpe", "Pumpen"]


def test_umlauts_may_be_spelled_out(index):
    assert ids(index.search("Waermetauscher", to="de", source="de"))[0] == "kessel"


def test_a_translation_of_two_words_matches_as_a_phrase(index):
    hit = index.search("Wärmetauscher", to="en")[0]
    assert (hit.id, marked(hit.snippet, hit.marks)) == ("exchanger", ["heat exchanger"])
    assert ids(index.search("heat exchanger", to="de"))[0] == "kessel"


def test_compounds_match_by_their_parts(index):
    (hit,) = index.search("sensor", to="de")
    assert marked(hit.snippet, hit.marks) == ["Temperaturfühler"]
    assert ids(index.search("Wasserventil", to="en")) == ["pump"]


def test_a_match_names_the_word_that_the_document_has(index):
    assert index.search("sensor", to="de")[0].matches == (Match("sensor", "Temperaturfühler", translated=True),)
    assert index.search("weld", source="en", to="en")[0].matches == (Match("weld", "Welding", translated=False),)


def test_a_text_that_opens_with_a_subject_comes_before_one_that_mentions_it(tmp_path, pair_model):
    text = "Die Welle läuft in einem Lager aus Stahl, das mit Öl geschmiert wird. " * 3
    mention = Document(f"{text} Ein Ventil und noch ein Ventil.", "de", "mention")
    index = twinlex.index([mention, Document(text, "de", "title", "Ventile")], tmp_path, pair_model)
    assert ids(index.search("valve")) == ["title", "mention"]


def test_a_spelling_means_what_it_means_in_its_language(index):
    assert ids(index.search("Gift", source="de", to="de")) == ["gift"]
    assert ids(index.search("Geschenk", to="en")) == ["present"]


def test_keywords_may_mix_the_languages(index):
    hit = index.search("Kupfer Öl shaft", to="de", k=3)
    assert {match.term for one in hit for match in one.matches} >= {"Kupfer", "Öl", "Welle"}


def test_chosen_terms_have_their_own_languages(index):
    hits = index.search([("Welle", "de"), ("heat exchanger", "en")])
    assert hits.query == "Welle, heat exchanger"
    assert set(ids(hits)[:3]) == {"lager", "exchanger", "kessel"}


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ({}, {"pumpe", "pump", "gift"}),
        ({"since": "2020"}, {"pump"}),
        ({"until": "2019-05"}, {"pumpe"}),
        ({"since": "2019-05-02", "until": datetime.date(2020, 1, 15)}, {"pumpe", "pump"}),
        ({"since": "2019-05-03", "until": "2020-01-14"}, set()),
    ],
)
def test_periods_are_inclusive_and_leave_out_undated_documents(index, period, expected):
    hits = index.search("Wasser", **period)
    assert set(ids(hits)) == expected
    assert bool(hits.note) == (not expected)


@pytest.mark.parametrize("query", ["", "  ?! ", "der die und", "xqzzy", []])
def test_a_query_without_a_known_term_says_so(index, query):
    hits = index.search(query)
    assert not hits.results
    assert hits.to_json()["note"].startswith("No known terms")


@pytest.mark.parametrize(
    "options",
    [{"since": "31.03.2021"}, {"until": "2021-02-30"}, {"since": "2022", "until": "2021"}, {"to": "fr"}, {"k": 0}],
)
def test_bad_options_are_refused(index, options):
    with pytest.raises(InputError):
        index.search("Pumpe", **options)


def test_limits_are_stated(index):
    with pytest.raises(LimitError):
        index.search("Pumpe", k=10**6)
    with pytest.raises(LimitError):
        index.search("Pumpe " * 2_000_000)


def test_query_syntax_is_just_text(index):
    assert ids(index.search('id:pump -"Ventil* (^2', to="de"))[0] == "pumpe"


def test_more_like_this(index):
    hits = index.similar("pumpe")
    assert (hits.query, ids(hits)[0]) == ("pumpe", "pump")
    assert "pumpe" not in ids(hits)
    with pytest.raises(InputError, match="no document with the id 'nothing'"):
        index.similar("nothing")


def test_examples_are_whole_sentences(index):
    (example,) = index.examples("Ventil", "de")
    assert example.sentence == "Ein Ventil begrenzt den Druck der Pumpen."
    assert (marked(example.sentence, example.marks), example.url) == (["Ventil"], "https://example.org/pumpe")
    assert [one.id for one in index.examples("heat exchanger", "en")] == ["exchanger"]
    assert index.examples("Zahnrad", "de") == index.examples("", "de") == []


def test_a_whole_document_finds_its_translation_among_near_duplicates(tmp_path, pair_model, word_pairs):
    rng = random.Random(0)
    common = rng.choices(word_pairs[:6], k=60)
    pages = [common + [pair for pair in word_pairs[6:size] for _ in range(2)] for size in range(7, 20, 2)]
    documents = [Document(" ".join(en for _, en in page), "en", str(n)) for n, page in enumerate(pages)]
    index = twinlex.index(documents, tmp_path, pair_model)
    answers = index.search_many(" ".join(de for de, _ in page) for page in pages)
    assert [hits[0].id for hits in answers] == [document.id for document in documents]


def test_marks_always_lie_on_the_matching_words(tmp_path, pair_model):
    rng = random.Random(1)
    filler = ["😀", "<b>", "ﬁx", "a\u0308", "z. B.", "\n", "\t", "x" * 300, "und", "Ein-", "(so)", "\u00a0", "İ", "1,5"]
    texts = [" ".join(rng.sample([*rng.choices(filler, k=n), "Ventil,"], n + 1)) for n in range(0, 1500, 25)]
    index = twinlex.index([Document(text, "de", str(n)) for n, text in enumerate(texts)], tmp_path, pair_model)
    hits = index.search("valve", k=100)
    assert len(hits) == len(texts)
    for hit in hits:
        assert marked(hit.snippet, hit.marks) == ["Ventil"]
        assert len(hit.snippet) < 260


def test_threads_share_an_index(index, word_pairs):
    queries = [word for pair in word_pairs for word in pair] * 3
    shared = twinlex.Index.open(index.path)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared.search, queries)) == list(index.search_many(queries))


def test_answers_are_plain_json(index):
    found = index.search("Ventil").to_json()
    assert json.loads(json.dumps(found)) == found
    assert {"id", "title", "url", "date", "language", "score", "snippet", "marks", "matches"} == set(
        found["results"][0]
    )
