import math
import shutil
import signal
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
from training.topics import encoded, sentences, topic, topic_purity

import twinlex
from twinlex import progress
from twinlex.arrays import unit
from twinlex.errors import InputError, LimitError, TrainingError
from twinlex.training import Word2Vec, checkpoints, fitting
from twinlex.training.layout import new_weights
from twinlex.training.word2vec import train_vectors
from twinlex.vectors import Vectors
from twinlex.vectors.subwords import ngrams

OPTIONS = Word2Vec(dim=20, window=4, epochs=3, sample=0, threads=1)


@pytest.fixture(scope="module")
def text():
    return encoded(sentences(3000))


@pytest.fixture(scope="module")
def long_text():
    """Several batches of short lines."""
    return encoded(sentences(60_000, length=5, topics=30, words=20))


@pytest.fixture(scope="module")
def text_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "text.txt"
    path.write_text("\n".join(sentences(2000)))
    return path


@pytest.mark.parametrize("subwords", [False, True])
@pytest.mark.parametrize("algorithm", ["cbow", "skipgram"])
def test_words_of_one_topic_become_neighbours(text, algorithm, subwords):
    vectors = train_vectors(text, replace(OPTIONS, algorithm=algorithm, subwords=subwords))
    assert topic_purity(vectors) == 1
    assert vectors.matrix.shape == vectors.context.shape == (96, 20) and vectors.matrix.flags.c_contiguous
    assert vectors.training["losses"][0] > vectors.training["losses"][-1]


def test_words_at_the_end_of_one_huge_line_are_trained():
    line = " ".join(sentences(4000, prefix="early") + sentences(1000, topics=2, length=30, prefix="late"))
    vectors = train_vectors(encoded([line]), OPTIONS)
    late = [row for row, term in enumerate(vectors.vocabulary.terms) if term.startswith("late")]
    assert topic_purity(Vectors("de", vectors.vocabulary.take(late), vectors.matrix[late])) == 1
    assert np.linalg.norm(vectors.matrix[late], axis=1).min() > 0.5


def test_the_loss_is_a_mean_that_does_not_depend_on_threads_or_length(long_text):
    untrained = train_vectors(long_text, replace(OPTIONS, rate=1e-12, epochs=2)).training["losses"]
    assert untrained == pytest.approx([6 * math.log(2)] * 2, rel=1e-5)
    one, four = (train_vectors(long_text, replace(OPTIONS, threads=threads)) for threads in (1, 4))
    assert four.training["losses"][-1] == pytest.approx(one.training["losses"][-1], rel=0.05)
    assert topic_purity(four) == 1 and four.training["threads"] == 4


def test_progress_counts_every_word(long_text):
    counted = []
    with progress.shown_on(lambda *_: nullcontext(lambda amount=1, detail="": counted.append((amount, detail)))):
        train_vectors(long_text, replace(OPTIONS, threads=3, epochs=1))
    assert sum(amount for amount, _ in counted) == len(long_text.tokens) and "loss" in counted[-1][1]


def test_a_seed_repeats_exactly_in_another_process(cli, text_file, tmp_path):
    settings = "--tokenized", "--subwords", "--dim", 20, "--window", 4, "--epochs", 3, "--sample", 0, "--threads", 1
    run = cli("train", f"de={text_file}", "--out", tmp_path / "v", *settings, "--seed", 5)
    there = Vectors.open(tmp_path / "v")
    here, other = (
        twinlex.train(text_file, "de", replace(OPTIONS, subwords=True, seed=seed), tokenized=True) for seed in (5, 6)
    )
    assert np.array_equal(there.matrix, here.matrix) and not np.array_equal(here.matrix, other.matrix)
    assert np.array_equal(there.vector("t3wx"), here.vector("t3wx"))
    assert (there.training["seed"], there.training["threads"]) == (5, 1) and "words/s" in run.stderr


def test_the_command_writes_word2vec_files_and_checks_the_place_first(cli, text_file, tmp_path):
    cli("train", f"de={text_file}", "--tokenized", "--dim", 5, "--epochs", 1, "--out", tmp_path / "v.vec")
    assert (tmp_path / "v.vec").read_text().startswith("96 5\n")
    run = cli("train", f"de={text_file}", "--out", tmp_path / "v.vec" / "inside.bin", status=1)
    assert "Training" not in run.stderr


def test_a_one_shot_iterator_is_trained_for_every_epoch():
    documents = (twinlex.Document(line) for line in sentences(3000))
    vectors = twinlex.train(documents, "de", OPTIONS)
    assert len(vectors.training["losses"]) == 3 and topic_purity(vectors) == 1


def test_a_language_picks_from_a_mixed_source_and_is_asked_for_if_missing():
    mixed = {code: twinlex.Document("\n".join(sentences(300, prefix=code))) for code in ("de", "en")}
    assert {term[:2] for term in twinlex.train(mixed, "en", OPTIONS).vocabulary.terms} == {"en"}
    with pytest.raises(InputError, match="several languages"):
        twinlex.train(mixed, options=OPTIONS)


def test_input_that_could_teach_nothing_is_refused():
    with pytest.raises(InputError, match="no file or folder"):
        twinlex.train(["a raw sentence", "and another"], "en")
    with pytest.raises(InputError, match="lower the minimum count"):
        train_vectors(encoded(["all words are rare"]), OPTIONS)
    with pytest.raises(InputError, match="no words"):
        train_vectors(encoded([]), OPTIONS)
    with pytest.raises(TrainingError, match="no two words in one sentence"):
        train_vectors(encoded(["alone"] * 50), OPTIONS)


@pytest.mark.parametrize(
    "bad",
    [{"dim": 0}, {"dim": 2.5}, {"window": 10**6}, {"rate": 0}, {"sample": math.nan}, {"algorithm": "glove"}],
    ids=str,
)
def test_bad_options_are_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        Word2Vec(**bad)


@pytest.mark.parametrize("algorithm", ["cbow", "skipgram"])
@pytest.mark.parametrize("rate", [5, 1e6])
def test_divergence_is_an_error(text, algorithm, rate):
    with pytest.raises(TrainingError, match="diverged"):
        train_vectors(text, replace(OPTIONS, algorithm=algorithm, rate=rate))


def test_divergence_keeps_the_saved_vectors(cli, text, text_file, tmp_path):
    good = train_vectors(text, OPTIONS)
    good.save(tmp_path / "v")
    run = cli("train", f"de={text_file}", "--out", tmp_path / "v", "--rate", 1000, "--dim", 8, status=1)
    assert "diverged" in run.stderr and np.array_equal(Vectors.open(tmp_path / "v").matrix, good.matrix)


@pytest.mark.parametrize("subwords", [False, True])
def test_training_continues_from_saved_vectors_with_new_words(text, tmp_path, subwords):
    options = replace(OPTIONS, subwords=subwords)
    train_vectors(text, options).save(tmp_path / "v")
    old = Vectors.open(tmp_path / "v")
    more = encoded([line.replace("t0w1 ", "t0wnew ") for line in sentences(1000, topics=2, seed=1)])

    unmoved = train_vectors(more, replace(options, rate=1e-12), start=old)
    rows = [unmoved.vocabulary.rows[term] for term in old.vocabulary.terms]
    np.testing.assert_allclose(unmoved.matrix[rows], old.matrix, atol=1e-5)
    np.testing.assert_allclose(unmoved.context[rows], old.context, atol=1e-5)

    grown = train_vectors(more, options, start=old)
    counts = grown.vocabulary.counts
    assert len(grown) == len(grown.context) == 97 and topic_purity(grown) == 1
    assert counts.sum() == len(text.tokens) + len(more.tokens) and (np.diff(counts) <= 0).all()


def test_vectors_that_cannot_continue_are_refused(text):
    old = train_vectors(text, OPTIONS)
    with pytest.raises(InputError, match="no output weights"):
        train_vectors(text, OPTIONS, start=replace(old, context=None))
    with pytest.raises(InputError, match="20 dimensions, not 30"):
        train_vectors(text, replace(OPTIONS, dim=30), start=old)


def test_a_killed_run_resumes_in_mid_epoch_and_ends_as_if_unbroken(long_text, tmp_path, monkeypatch, caplog):
    program = f"""
import os, sys
sys.path[:0] = {sys.path!r}
from training.topics import encoded, sentences
from pathlib import Path
from twinlex.training import Word2Vec, checkpoints, fitting, word2vec
fitting.ROUND_BATCHES, checkpoints.SECONDS_BETWEEN, checkpoints.MOST_SHARE_OF_TIME = 2, 0, 1e9
save = checkpoints.Checkpoints.save_if_due
def save_and_die(self, position):
    save(self, position)
    if position.losses:
        os.kill(os.getpid(), {int(signal.SIGKILL)})
checkpoints.Checkpoints.save_if_due = save_and_die
text = encoded(sentences(60_000, length=5, topics=30, words=20))
word2vec.train_vectors(text, {OPTIONS!r}, checkpoint=Path(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path / "a"], check=False).returncode == -signal.SIGKILL
    for copy in ("other", "damaged"):
        shutil.copytree(tmp_path / "a", tmp_path / copy)
    next((tmp_path / "damaged").rglob("inputs.npy")).write_bytes(b"")
    monkeypatch.setattr(fitting, "ROUND_BATCHES", 2)
    caplog.set_level("INFO", "twinlex")

    for folder, options in (("a", OPTIONS), ("other", replace(OPTIONS, seed=1)), ("damaged", OPTIONS)):
        caplog.clear()
        resumed, unbroken = (train_vectors(long_text, options, checkpoint=path) for path in (tmp_path / folder, None))
        assert ("Resuming the training in epoch 2" in caplog.text) == (folder == "a")
        assert np.array_equal(resumed.matrix, unbroken.matrix) and resumed.training == unbroken.training
        assert not (tmp_path / folder).exists()


def test_a_checkpoint_never_replaces_other_files(text, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN", 0)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="did not write"):
        train_vectors(text, OPTIONS, checkpoint=tmp_path)
    assert (tmp_path / "notes.txt").exists()


def test_the_subword_table_follows_the_text_and_serves_unseen_words(text):
    vectors = train_vectors(text, replace(OPTIONS, subwords=True))
    assert len(vectors.subwords.matrix) < 300
    nearest = np.argmax(unit(vectors.matrix) @ vectors.vector("t5wunseen"))
    assert topic(vectors.vocabulary.terms[nearest]) == "t5"
    assert vectors.vector("qqqq") is None and vectors.vector("") is None


def test_weights_that_cannot_fit_are_refused_before_they_are_made():
    with pytest.raises(LimitError, match="GB"):
        new_weights(10**12, 10, 0, OPTIONS)


def test_ngrams_have_equal_keys_exactly_if_they_are_spelled_alike():
    words = ["a", "", "wälzlager", "lager", "𝛼𝛽𝛾", "lager öl"]
    marked = [f"<{word}>" for word in words]
    expected = [
        (owner, word[at : at + n])
        for owner, word in enumerate(marked)
        for at in range(len(word))
        for n in range(3, 7)
        if at + n <= len(word)
    ]
    owners, keys = ngrams(words)
    assert owners.tolist() == [owner for owner, _ in expected]
    spelled = [ngram for _, ngram in expected]
    assert len(set(zip(spelled, keys.tolist(), strict=True))) == len(set(spelled)) == len(set(keys.tolist()))
