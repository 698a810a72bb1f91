"""The compiled loop against the textbook formulas in NumPy, given the same random choices."""

import os
import subprocess
import sys

import numpy as np
import pytest
from training.topics import encoded, sentences

from twinlex.training import Doc2Vec, Word2Vec
from twinlex.training.layout import TILE, new_scratch, new_weights
from twinlex.training.loop import train_spans
from twinlex.training.pieces import Pieces
from twinlex.training.plans import Schedule, alias_table, cut_spans, frequent_vocabulary, make_plan

RATE = 1e-4  # So small that the order of the updates hardly matters.


def reference(weights, algorithm, members, windows, noise, noise_weight):
    """The change of each table, the loss and the number of predictions, one pair at a time."""
    inputs, outputs, documents = (rows.astype(np.float64) for rows in weights)
    changes = [np.zeros_like(rows) for rows in (inputs, outputs, documents)]
    loss = predictions = 0
    for (word, around), noise_words in zip(windows, noise, strict=True):
        sources = {"cbow": around, "dm": around, "skipgram": [word], "dbow": []}[algorithm]
        vectors = [inputs[members[source]].mean(axis=0) for source in sources] + list(documents)
        if not vectors:
            continue
        hidden = np.mean(vectors, axis=0)
        for true_word in around if algorithm == "skipgram" else [word]:
            predictions += 1
            for target, label, weight in [(true_word, 1, 1), *((row, 0, noise_weight) for row in noise_words)]:
                dot = hidden @ outputs[target]
                loss += weight * np.logaddexp(0, -dot if label else dot)
                step = RATE * weight * (label - 1 / (1 + np.exp(-dot)))
                changes[1][target] += step * hidden
                changes[2] += step * outputs[target]
                for source in sources:
                    np.add.at(changes[0], members[source], step * outputs[target])
    return changes, loss, predictions


def check(algorithm, dim, *, with_pieces=False, hot=0, frozen=False, window=3, negative=5):
    random = np.random.default_rng(dim)
    text = encoded([line for length in (1, 2, 9, 1, 23, 5) for line in sentences(1, length=length, seed=length)])
    kind = Doc2Vec if algorithm in Doc2Vec.ALGORITHMS else Word2Vec
    options = kind(algorithm=algorithm, dim=dim, window=window, negative=negative, sample=0)
    vocabulary, rows = frequent_vocabulary(text, 1)
    size = len(vocabulary)
    lists = [random.integers(size + 5, size=random.integers(4) * with_pieces).tolist() for _ in range(size)]
    plan = make_plan(text, options, rows, vocabulary.counts, Pieces.of(lists))._replace(frozen=frozen)
    weights = new_weights(size + 5, size, int(kind is Doc2Vec), options)
    for table in weights:
        table[:, :dim] = random.normal(0, dim**-0.25, (len(table), dim))
    before = [table.copy() for table in weights]

    scratch, tokens = new_scratch(plan, hot), len(text.tokens)
    span = np.array([[0, tokens, len(weights.documents) - 1]])
    loss, predictions = train_spans(plan, weights.places(hot), scratch, span, RATE, 0.0, 7)

    words = scratch.words[:tokens].tolist()
    assert words == text.tokens.tolist()
    windows = []
    for at, word in enumerate(words):
        first, last = int(scratch.first[at]), int(scratch.last[at])
        sentence = np.searchsorted(text.sentences, at, "right")
        opening, end = text.sentences[sentence - 1 : sentence + 1]
        assert (first, last) in [(max(opening, at - r), min(end, at + r + 1)) for r in range(1, window + 1)]
        windows.append((word, words[first:at] + words[at + 1 : last]))
    row_of = {weights.outputs[row].ctypes.data: row for row in range(size)}
    row_of |= {scratch.hot + (hot + row) * plan.width * 4: row for row in range(hot)}
    noise = [[row_of[a] for a in scratch.noise[at // TILE * plan.fresh :][: plan.drawn]] for at in range(tokens)]
    members = [[row, *listed] for row, listed in enumerate(lists)]
    changes, *expected = reference(before, algorithm, members, windows, noise, negative / plan.drawn)

    assert [loss, predictions] == pytest.approx(expected, rel=0.01)
    for number, (table, old, change) in enumerate(zip(weights, before, changes, strict=True)):
        wanted = change * (number == 2 or not frozen)
        np.testing.assert_allclose(table - old, wanted, atol=0.02 * np.abs(wanted).max(initial=0))
        assert not table[:, dim:].any()


@pytest.mark.parametrize("dim", [1, 7, 16, 50, 300, 513])
@pytest.mark.parametrize("algorithm", ["cbow", "skipgram", "dm", "dbow"])
def test_updates_and_loss_match_the_reference(algorithm, dim):
    check(algorithm, dim)


@pytest.mark.parametrize("algorithm", ["cbow", "skipgram"])
@pytest.mark.parametrize(
    "variation",
    [
        {"with_pieces": True},
        {"with_pieces": True, "window": 1},
        {"with_pieces": True, "hot": 9},
        {"hot": 9},
        {"window": 40},
        {"negative": 1},
        {"negative": 15},
    ],
    ids=str,
)
def test_variations_match_the_reference(algorithm, variation):
    check(algorithm, 21, **variation)


@pytest.mark.parametrize("algorithm", ["dm", "dbow"])
def test_inference_moves_only_the_document(algorithm):
    check(algorithm, 21, frozen=True)


def test_a_processor_with_narrow_vectors_computes_the_same():
    program = "from training.test_loop import check; check('skipgram', 21); check('dm', 50)"
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)


@pytest.mark.parametrize("seed", range(20))
def test_the_alias_table_gives_each_row_its_share(seed):
    random = np.random.default_rng(seed)
    weights = np.append(random.zipf(1.5, seed**2) * random.integers(2, size=seed**2), 1) ** 0.75
    stays, aliases = alias_table(weights).T
    shares = stays / 2**31 + np.bincount(aliases, 1 - stays / 2**31, len(weights))
    np.testing.assert_allclose(shares, weights / weights.mean(), atol=1e-5)


def test_the_sampler_thins_out_frequent_words_and_draws_noise_by_the_formulas():
    text = encoded(["a " * 6000 + "b " * 1500 + "c " * 499 + "rare"])
    options, counts = Word2Vec(dim=4, sample=0.03, algorithm="skipgram"), np.array([6000, 1500, 499])
    plan = make_plan(text, options, frequent_vocabulary(text, 5)[1], counts)
    weights, scratch = new_weights(3, 3, 0, options), new_scratch(plan)
    scratch.words[:] = 3
    train_spans(plan, weights.places(), scratch, np.array([[0, 8000, -1]]), RATE, 0.0, 1)
    ratio = 0.03 * counts.sum() / counts
    kept = np.bincount(scratch.words[scratch.words >= 0])[:3]
    np.testing.assert_allclose(kept, counts * np.minimum(1, np.sqrt(ratio) + ratio), rtol=0.06)
    noise = np.bincount((scratch.noise[: kept.sum() // TILE * plan.fresh] - weights.outputs.ctypes.data) // 64)
    np.testing.assert_allclose(noise / noise.sum(), counts**0.75 / (counts**0.75).sum(), atol=0.03)


def test_the_schedule_covers_every_token_once_even_past_32_bits():
    total = 2**32 + 12_345
    spans = cut_spans(np.array([0, 5, 5, 2**31, total]))
    assert spans[0, 0] == 0 and spans[-1, 1] == total and (spans[1:, 0] == spans[:-1, 1]).all()
    assert np.ptp(spans[:, :2], axis=1).max() <= 8192
    options = Word2Vec(epochs=2)
    batches = list(Schedule(spans[-100:], options).batches(1))
    assert sorted(np.concatenate([batch.spans[:, 0] for batch in batches])) == spans[-100:, 0].tolist()
    assert batches[-1].rate - batches[-1].fall * batches[-1].tokens == pytest.approx(options.final_rate)
