import json
import logging
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from mapping.spaces import accuracy, named, pairs, rotation, strangers, twins

import twinlex
from twinlex.errors import InputError
from twinlex.training.word2vec import train_vectors
from twinlex.vectors import Vocabulary
from twinlex.vectors.files import write_word2vec

WITH_GLOSSARY = ["vecmap-supervised", "vecmap-semi", "muse-supervised", "procrustes", "ridge"]


@pytest.mark.parametrize("method", WITH_GLOSSARY)
def test_each_method_translates_terms_outside_the_glossary(method):
    model = twinlex.align(*twins(), method, pairs(100))
    assert accuracy(model, skip=100) > 0.97
    assert model.info["method"] == method
    assert model.info["verdict"]["grade"] == "good"
    assert model.translate("d333")[0].term == "e333"


def test_identical_spellings_are_seeds_enough():
    de, en = twins()
    terms = [f"d{row}" if row % 5 == 0 else term for row, term in enumerate(en.vocabulary.terms)]
    model = twinlex.align(de, replace(en, vocabulary=Vocabulary.of(terms)), "vecmap-identical")
    assert accuracy(model) > 0.97
    assert model.info["verdict"]["worked"]
    with pytest.raises(InputError, match="spelled alike"):
        twinlex.align(de, en, "vecmap-identical")


@pytest.mark.parametrize("known", [30, 200])
@pytest.mark.parametrize("method", [*WITH_GLOSSARY, "vecmap-unsupervised"])
def test_unrelated_spaces_are_reported_as_failed(method, known, caplog):
    glossary = None if (method, known) == ("vecmap-unsupervised", 30) else pairs(known)
    verdict = twinlex.align(*strangers(), method, glossary).info["verdict"]
    assert (verdict["worked"], verdict["grade"]) == (False, "failed")
    assert (logging.WARNING, verdict["text"]) in [(record.levelno, record.message) for record in caplog.records]


def test_vectors_that_point_one_way_do_not_pass_as_aligned():
    de, en = (replace(vectors, matrix=1 + 0.01 * vectors.matrix) for vectors in strangers())
    assert twinlex.align(de, en, "vecmap-unsupervised").info["verdict"]["grade"] == "failed"
    assert twinlex.align(de, en, "muse-supervised", pairs(30)).info["verdict"]["grade"] == "failed"
    same = twinlex.align(named("de", np.ones((200, 8))), named("en", np.ones((200, 8))), "vecmap-semi", pairs(60))
    assert same.info["verdict"]["grade"] == "failed"
    assert all(np.isfinite(space.matrix).all() for space in same.spaces)


def test_coverage_counts_the_pairs_with_vectors_in_any_letter_case():
    de, en = twins()
    de.matrix[1] = 0
    model = twinlex.align(de, en, "procrustes", [("D0", "E0"), ("d1", "e1"), ("d2", "missing")])
    assert model.info["coverage"] == {"pairs": 3, "usable": 1}


@pytest.mark.parametrize(("glossary", "advice"), [([("x", "y")], "spelling"), ([("e1", "d1")], "columns swapped")])
def test_a_glossary_without_a_usable_pair_names_the_cause(glossary, advice):
    with pytest.raises(InputError, match=advice):
        twinlex.align(*twins(), "vecmap-semi", glossary)


def test_the_built_in_glossary_is_the_default():
    known = twinlex.read_glossary("builtin").oriented("de", "en").pairs[:40]
    de, en = (
        replace(vectors, vocabulary=Vocabulary.of([pair[side].lower() for pair in known]))
        for side, vectors in enumerate(twins(size=40))
    )
    assert twinlex.align(de, en, "procrustes").info["coverage"]["usable"] >= 30
    with pytest.raises(InputError, match="built-in"):
        twinlex.align(replace(de, language="fr"), en)


def test_fewer_pairs_than_dimensions_fall_back_to_a_rotation(caplog):
    model = twinlex.align(*twins(width=50), "vecmap-supervised", pairs(5))
    matrix = model.spaces[0].transform.matrix
    np.testing.assert_allclose(matrix @ matrix.T, np.eye(50), atol=1e-4)
    assert caplog.text.count("plain rotation") == 1


@pytest.mark.parametrize("method", ["vecmap-supervised", "vecmap-semi"])
def test_a_coordinate_that_is_always_zero_does_no_harm(method):
    de, en = (replace(vectors, matrix=np.pad(vectors.matrix, ((0, 0), (0, 1)))) for vectors in twins())
    assert accuracy(twinlex.align(de, en, method, pairs(100))) > 0.97


def test_unequal_widths_are_refused_except_by_ridge():
    de, en = twins(noise=0)
    en = replace(en, matrix=en.matrix[:, :12])
    with pytest.raises(InputError, match=r"de vectors have 16 dimensions and the en vectors 12"):
        twinlex.align(de, en, "vecmap-semi", pairs(100))
    assert accuracy(twinlex.align(de, en, "ridge", pairs(100))) > 0.97


@pytest.mark.parametrize("method", [*WITH_GLOSSARY, "vecmap-unsupervised"])
def test_every_cutoff_is_clamped_to_a_tiny_vocabulary(method):
    de, en = twins(size=7, width=3, noise=0)
    model = twinlex.align(de, named("en", en.matrix[:5]), method, pairs(4))
    assert all(np.isfinite(space.matrix).all() for space in model.spaces)
    assert model.info["verdict"]["grade"] == "untested"


@pytest.fixture
def misleading():
    """The glossary's terms follow one rotation, and all others a different one that refinement drifts to."""
    de, _ = twins(size=1000, noise=0)
    nudge = np.linalg.qr(np.eye(16) + 0.15 * rotation(16, 1) - 0.15 * rotation(16, 1).T)[0]
    nudge = np.linalg.matrix_power(nudge * np.sign(np.diag(nudge)), 4)
    return de, named("en", np.vstack([de.matrix[:150], de.matrix[150:] @ nudge]))


def test_muse_keeps_the_round_that_held_out_pairs_prefer(misleading):
    def glossary_accuracy(known):
        source, target = twinlex.align(*misleading, "muse-supervised", pairs(known), refinements=12).spaces
        return np.mean((source.matrix[:150] @ target.matrix.T).argmax(axis=1) == np.arange(150))

    assert glossary_accuracy(150) > 0.85
    assert glossary_accuracy(45) < 0.5  # Too few to hold any out, so that mean cosine chooses, and follows the drift.


@pytest.mark.parametrize("method", ["vecmap-semi", "muse-supervised"])
def test_kept_seeds_stay_closer_than_discarded_ones(misleading, method):
    def closeness(keep_seeds):
        source, target = twinlex.align(*misleading, method, pairs(45), keep_seeds=keep_seeds).spaces
        return np.sum(source.matrix[:45] * target.matrix[:45])

    assert closeness(keep_seeds=True) > closeness(keep_seeds=False)


@pytest.mark.parametrize("method", WITH_GLOSSARY)
def test_the_saved_transform_reproduces_the_stored_vectors(method, tmp_path):
    both = twins()
    twinlex.align(*both, method, pairs(100)).save(tmp_path / "model")
    for vectors, space in zip(both, twinlex.load(tmp_path / "model").spaces, strict=True):
        np.testing.assert_allclose(space.transform.apply(vectors.matrix[300]), space.matrix[300], atol=1e-5)


def test_the_result_depends_on_the_seed_and_not_on_the_threads():
    def mapped(**options):
        return twinlex.align(*strangers(), "vecmap-semi", pairs(40), **options).spaces[0].matrix

    np.testing.assert_array_equal(mapped(threads=1), mapped(threads=3))
    assert not np.array_equal(mapped(seed=1), mapped(seed=2))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"method": "vecmap"}, "Choose one of vecmap-supervised"),
        ({"method": "muse-supervised", "refinements": -1}, "0 or more"),
        ({"b": twins()[0]}, "Both sets of vectors are in de"),
        ({"b": named("en", np.full((9, 16), np.nan))}, "not finite"),
        ({"b": named("en", np.ones((0, 16)))}, "too few"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(InputError, match=message):
        twinlex.align(**dict(zip("ab", twins(), strict=True), glossary=pairs(60)) | change)


def test_the_command_reads_a_file_and_a_folder(cli, tmp_path):
    de, en = twins()
    write_word2vec(de.vocabulary.terms, de.matrix, tmp_path / "de.vec")
    en.save(tmp_path / "english")
    (tmp_path / "pairs.tsv").write_text("de\ten\n" + "".join(f"{left}\t{right}\n" for left, right in pairs(80)))
    common = "align", "de=de.vec", "english", "--glossary", "pairs.tsv", "--method", "procrustes"
    done = cli(*common, "--out", "model", "--limit", 300, "--json", cwd=tmp_path)
    assert "80 of 80 pairs" in done.stderr
    assert json.loads(done.stdout)["verdict"]["text"] in done.stderr
    model = twinlex.load(tmp_path / "model")
    assert len(model.spaces[0].matrix) == 300
    assert accuracy(model) > 0.97
    assert "did not write" in cli(*common, "--out", ".", cwd=tmp_path, status=1).stderr


def test_an_unseen_word_is_mapped_through_its_subwords_after_a_restart(tmp_path):
    examples = Path(__file__).parents[2] / "examples"
    options = twinlex.Word2Vec(dim=16, epochs=3, min_count=2, subwords=True, threads=1)
    corpus = twinlex.ingest({language: examples / language for language in ("de", "en")})
    de, en = (train_vectors(corpus.text(language), options) for language in ("de", "en"))
    model = twinlex.align(de, en, "vecmap-supervised", examples / "glossary.csv")
    model.save(tmp_path / "model")
    unseen = "schweißnahtwärme"
    assert unseen not in de.vocabulary.rows
    expected = model.space("de").transform.apply(de.subwords.vector(unseen))
    loaded = twinlex.load(tmp_path / "model")
    np.testing.assert_allclose(loaded.vector(unseen, "de"), expected, atol=1e-5)
    best = (loaded.space("en").matrix @ expected).argmax()
    assert loaded.translate(unseen, source="de")[0].term == en.vocabulary.labels[best]
