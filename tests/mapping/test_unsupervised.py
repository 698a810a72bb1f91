import gzip
import json
import sys
from dataclasses import replace

import numpy as np
import pytest
from mapping.spaces import named, rotation, strangers

import twinlex
from twinlex.corpus.ingest import encode_texts
from twinlex.mapping.problem import Adversary


@pytest.fixture(scope="module")
def halves(shared_data):
    """Two trainings on halves of the English corpus, turned apart, their spellings hidden; and the true pairs."""
    from twinlex.training.word2vec import train_vectors

    with gzip.open(shared_data / "corpus" / "en.jsonl.gz", "rt", encoding="utf-8") as file:
        paragraphs = [paragraph for line in file for paragraph in json.loads(line)["text"].splitlines()]
    options = twinlex.Word2Vec(dim=32, window=5, epochs=4, min_count=100, threads=1)
    first, second = (
        train_vectors(encode_texts(["\n".join(paragraphs[half::2])], "en"), replace(options, seed=half))
        for half in (0, 1)
    )
    truth = np.array([second.vocabulary.rows.get(term, -1) for term in first.vocabulary.terms[:2000]])
    return named("de", first.matrix), named("en", second.matrix @ rotation(32)), truth


@pytest.mark.parametrize("method", ["vecmap-unsupervised", "muse-unsupervised"])
def test_a_known_mapping_between_real_vectors_is_recovered(halves, method):
    options = {}
    if method == "muse-unsupervised":
        pytest.importorskip("torch", reason="needs the neural extra")
        options = {"adversary": Adversary(epoch=500, epochs=40, patience=5)}
    *vectors, truth = halves
    model = twinlex.align(*vectors, method, threads=1, **options)
    source, target = (space.matrix for space in model.spaces)
    assert np.mean((source[:2000] @ target.T).argmax(axis=1) == truth) > 0.8
    assert model.info["verdict"]["grade"] == "good"


def test_adversarial_training_stops_when_it_stalls_and_says_that_it_failed():
    torch = pytest.importorskip("torch", reason="needs the neural extra")
    state = torch.get_rng_state()
    endless = Adversary(epoch=10, epochs=10**6, patience=2)
    model = twinlex.align(*strangers(), "muse-unsupervised", adversary=endless)
    assert model.info["verdict"]["grade"] == "failed"
    assert torch.equal(state, torch.get_rng_state())


def test_adversarial_training_outlives_divergence():
    pytest.importorskip("torch", reason="needs the neural extra")
    reckless = Adversary(epoch=20, epochs=3, rate=1e6)
    model = twinlex.align(*strangers(), "muse-unsupervised", adversary=reckless)
    assert np.isfinite(model.spaces[0].matrix).all()


def test_restarts_on_unrelated_spaces_disagree():
    verdict = twinlex.align(*strangers(size=150), "vecmap-unsupervised", restarts=1).info["verdict"]
    assert verdict["restart_agreement"] < 0.2
    assert not verdict["worked"]


def test_without_pytorch_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(twinlex.TwinlexError, match="neural"):
        twinlex.align(*strangers(), "muse-unsupervised")
