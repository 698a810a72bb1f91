import json
import random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from twinlex.corpus import Corpus
from twinlex.corpus.ingest import encode_texts, ingest
from twinlex.corpus.plain import read_chunks
from twinlex.corpus.shards import ingest_shard, merge_shards, plan_shards
from twinlex.errors import InputError
from twinlex.sources import Document
from twinlex.sources.read import list_files
from twinlex.text import TextRules
from twinlex.text.sentences import closes, opens, sentence_spans
from twinlex.text.words import spelled

TOKENIZED = TextRules(pretokenized=True)
PIECES = [
    *"aBzä1ﷺ½.,-/'(!\n\r\t\0\x01\xa0\xad\u0308\u2028",
    " ",
    " ",
    ". ",
    "Die ",
    "Abb",
    "www.",
    "Wälzlagerring",
    "Überlast",
    "approx",
    "ĳ",
    "x" * 95,
]


def german(*texts):
    return [Document(text, "de") for text in texts]


def write_records(path, texts):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return path


def repetitive_texts(count, seed=0):
    pick = random.Random(seed)
    words = ["Lager", "lager", "Welle", "dreht", "CNC", "Öl"]
    lines = [" ".join(pick.choices(words, k=pick.randint(1, 4))) for _ in range(60)]
    return ["\n".join(pick.choices(lines, k=pick.randint(1, 3))) for _ in range(count)]


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(), max_size=6))
def test_the_corpus_is_cut_exactly_as_queries_are(tiny_blocks, decoded, texts):
    rules = TextRules()
    sentences = [[rules.tokens(text[start:end]) for start, end in sentence_spans(text)] for text in texts]
    assert decoded(encode_texts(texts, "de")) == [[words for words in document if words] for document in sentences]
    assert [sum(document, []) for document in sentences] == list(map(rules.tokens, texts))  # noqa: RUF017
    verbatim = decoded(encode_texts(texts, "de", TOKENIZED))
    assert [sum(document, []) for document in verbatim] == list(map(TOKENIZED.tokens, texts))  # noqa: RUF017


def test_plain_words_are_read_as_the_rules_read_them():
    pick = random.Random(0)
    parts = ["Öl", "lager", "Dieser", "approx", "Größen", "12", "-", "-", ".", ",", "ĳ", "ſ", "ª", "×", "€", "x" * 47]
    chunks = ["".join(pick.choices(parts, k=pick.randint(1, 4))) for _ in range(20_000)]
    lines, flags = read_chunks(np.frombuffer(bytearray("\n".join([*chunks, ""]).encode()), np.uint8))
    assert lines.decode().split("\n")[:-1] == list(map(spelled, chunks))
    assert flags.tolist() == [[opens(chunk), closes(chunk)] for chunk in chunks]


def test_repeats_count_once(tiny_blocks, decoded):
    texts = repetitive_texts(150)
    expected, seen = [], set()
    for text in dict.fromkeys(map(str.lower, texts)):
        expected.append([line.split() for line in dict.fromkeys(text.split("\n")) if line not in seen])
        seen.update(text.split("\n"))
    text = ingest(german(*texts)).text("de")
    assert decoded(text) == expected
    assert text.discarded == {
        "repeated_documents": len(texts) - len(expected),
        "repeated_sentences": sum(text.count("\n") + 1 for text in texts) - len(seen),
    }


def test_technical_terms_stay_and_what_goes_is_counted(decoded):
    text = ingest(german(f"Drehmomentschlüssel M8 S235JR https://example.org {'9f' * 80} www.example.org")).text("de")
    assert decoded(text) == [[["drehmomentschlüssel", "m8", "s235jr"]]]
    assert text.discarded == {"addresses": 2, "overlong_words": 1}


def test_labels_are_the_spelling_away_from_sentence_starts():
    text = ingest(german("Welding joins. Welding is hot. Arc welding. Ein CNC, die CNC, cnc. Mess- und Wälzlager"))
    vocabulary = text.text("de").vocabulary
    labels = dict(zip(vocabulary.terms, vocabulary.labels, strict=True))
    assert [labels[key] for key in ("welding", "cnc", "wälzlager", "mess")] == ["welding", "CNC", "Wälzlager", "Mess-"]


def test_a_long_line_is_kept_in_full(tmp_path):
    (tmp_path / "line.txt").write_text("die Welle dreht " * 400_000 + "zuletzt")
    text = ingest({"de": tmp_path / "line.txt"}).text("de")
    assert len(text.tokens) == 1_200_001
    assert text.vocabulary.terms[text.tokens[-1]] == "zuletzt"


def test_tokenized_text_has_gensims_vocabulary(tmp_path):
    models = pytest.importorskip("gensim.models")
    path = tmp_path / "lines.txt"
    path.write_text("\n".join(repetitive_texts(200)) + "\n\n M8,  x\t(y)\r\n", encoding="utf-8")
    peer = models.Word2Vec(min_count=1, vector_size=1)
    peer.build_vocab(corpus_file=str(path))
    text = ingest({"de": path}, rules=TOKENIZED).text("de")
    counts = dict(zip(text.vocabulary.terms, text.vocabulary.counts, strict=True))
    assert counts == {word: peer.wv.get_vecattr(word, "count") for word in peer.wv.index_to_key}
    assert len(text.sentences) - 1 == peer.corpus_count


def test_a_one_shot_iterator_is_read_once_and_kept(decoded):
    corpus = ingest(iter(german("Die Welle dreht.", "Das Lager hält.")))
    assert decoded(corpus.text("de")) == [[["die", "welle", "dreht"]], [["das", "lager", "hält"]]]


@pytest.mark.parametrize("sources", [[], german("", "... !"), ["Die Welle dreht."], ["Die Welle dreht. " * 99]])
def test_nothing_to_learn_from_is_an_error(tmp_path, sources):
    with pytest.raises(InputError):
        ingest(sources, tmp_path / "corpus")
    assert not (tmp_path / "corpus").exists()


def test_neither_threads_nor_shards_change_the_corpus(tiny_blocks, tmp_path):
    for number in range(6):
        write_records(tmp_path / f"{number}.jsonl", repetitive_texts(20, seed=number % 5))
    sources = {"de": sorted(tmp_path.glob("*.jsonl")), "en": write_records(tmp_path / "en.jsonl", ["The shaft."])}
    whole = ingest(sources, tmp_path / "whole", threads=1)
    plan = plan_shards(list_files(sources), 3)
    assert len(plan) == 3
    for number, files in enumerate(plan):
        ingest_shard(files, tmp_path / f"shard{number}")
    for other in ingest(sources, threads=4), merge_shards([tmp_path / f"shard{n}" for n in range(3)], tmp_path / "c"):
        assert other.summary() == whole.summary()
        for a, b in ((other.text(language), whole.text(language)) for language in ("de", "en")):
            assert (a.vocabulary.terms, a.vocabulary.labels) == (b.vocabulary.terms, b.vocabulary.labels)
            assert all(np.array_equal(getattr(a, n), getattr(b, n)) for n in ("tokens", "sentences", "documents"))


def test_a_corpus_is_a_source(tmp_path, decoded):
    folder = tmp_path / "corpus"
    corpus = ingest([*german("Die Welle dreht."), Document("The shaft turns.", "en")], folder)
    assert ingest(corpus) is corpus
    assert ingest([str(folder)]).summary() == corpus.summary()
    assert ingest(f"en={folder}").languages == ingest({"en": folder}).languages == ("en",)
    assert ingest(folder, tmp_path / "copy").summary() == corpus.summary()
    grown = ingest([folder, *german("Die Welle dreht. Das Lager hält.")], folder)
    assert decoded(grown.text("de")) == [[["die", "welle", "dreht"]], [["das", "lager", "hält"]]]
    assert Corpus.open(folder).summary()["tokens"] == {"de": 6, "en": 3}
    with pytest.raises(InputError, match="other rules"):
        ingest(folder, rules=TOKENIZED)
    with pytest.raises(InputError, match="no fr text, only German and English"):
        grown.text("fr")


def test_the_command(cli, tmp_path):
    source = write_records(tmp_path / "de.jsonl", ["Die Welle dreht.", "Die Welle dreht.", "Das Lager hält."])
    done = cli("ingest", f"de={source}", "--out", tmp_path / "corpus", "--json")
    assert json.loads(done.stdout)["documents"] == {"de": 2}
    assert "Read 3 documents" in done.stderr and "1 repeated document" in done.stderr
    assert "missing.txt" in cli("ingest", tmp_path / "missing.txt", "--out", tmp_path / "corpus", status=1).stderr
    assert Corpus.open(tmp_path / "corpus").summary()["tokens"] == {"de": 6}
