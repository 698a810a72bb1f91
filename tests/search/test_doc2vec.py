import json
import random

import pytest

import twinlex
from twinlex import Document
from twinlex.errors import InputError
from twinlex.training import Doc2Vec


def page(word_pairs, topics, rng):
    words = rng.choices([word_pairs[topic] for topic in topics], k=60)
    return {"de": " ".join(de for de, _ in words), "en": " ".join(en for _, en in words)}


@pytest.mark.parametrize("algorithm", ["dbow", "dm"])
def test_pairs_teach_it_to_find_translations(tmp_path, pair_model, word_pairs, algorithm):
    rng = random.Random(0)
    pairs = tmp_path / "pairs.jsonl"
    pairs.write_text("".join(json.dumps(page(word_pairs, rng.sample(range(20), 3), rng)) + "\n" for _ in range(150)))
    pages = [page(word_pairs, range(start, start + 3), rng) for start in range(0, 18, 3)]
    documents = [Document(one["en"], "en", str(number)) for number, one in enumerate(pages)]
    options = Doc2Vec(algorithm=algorithm, dim=16, sample=0, threads=1)
    index = twinlex.index(documents[:-1], tmp_path / "index", pair_model, "doc2vec", pairs, doc2vec=options)
    index.add(documents[-1:])

    answers = list(index.search_many(one["de"] for one in pages))
    assert [hits[0].id for hits in answers] == [document.id for document in documents]
    assert twinlex.Index.open(index.path).search(pages[0]["de"]) == answers[0]
    assert index.search(pages[0]["en"])[0].score == pytest.approx(1, abs=1e-3)
    unknown = index.search("xqzzy")
    assert not unknown.results
    assert unknown.note.startswith("No known terms")


def test_missing_or_unusable_pairs_are_named(tmp_path, articles, pair_model):
    with pytest.raises(InputError, match="with --pairs"):
        twinlex.index(articles, tmp_path / "index", pair_model, "doc2vec")
    with pytest.raises(InputError, match="holds 0 translated pairs"):
        twinlex.index(articles, tmp_path / "index", pair_model, "doc2vec", articles)
    with pytest.raises(InputError, match="doc2vec encoder only"):
        twinlex.index(articles, tmp_path / "index", pair_model, pairs=articles)
