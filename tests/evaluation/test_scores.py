import json
import runpy
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from evaluation.toy import meanings, model_of, toy_model, word
from scipy.stats import pearsonr, spearmanr

import twinlex
from twinlex.answers import Answer, Result
from twinlex.errors import InputError
from twinlex.evaluation.judge import open_judge
from twinlex.evaluation.tasks import Design
from twinlex.evaluation.terms import Question, TermList
from twinlex.evaluation.translation import score_translations
from twinlex.model import Model


def terms_of(numbers, language="de"):
    other = {"de": "en", "en": "de"}[language]
    return TermList("terms", tuple(Question(word(language, i), language, (word(other, i),), "word") for i in numbers))


def fan(*degrees):
    return [[np.cos(angle), np.sin(angle)] for angle in np.radians(degrees)]


def test_figures_match_a_count_by_hand():
    model = model_of(
        dict(zip(("welle", "lager", "feder", "motor"), fan(0, 2, 41, 60), strict=True)),
        dict(zip(("shaft", "axle", "pin", "ball bearing", "motor"), fan(0, 10, 20, 30, 60), strict=True)),
    )
    asked = [("Welle", "SHAFT"), ("Lager", "ball-bearing"), ("Feder", "spring"), ("Xqzv", "pin")]
    questions = [Question(term, "de", (accepted,), "word") for term, accepted in asked]
    terms = TermList("terms", (*questions, Question("Motor", "de", ("motor",), "same")))
    groups = score_translations(model, terms, "cosine").groups
    words = groups["word"]
    assert {k: share.value for k, share in words.precision.items()} == {1: 0.25, 3: 0.25, 5: 0.5, 10: 0.5}
    assert (words.n, words.coverage, words.mrr.value) == (4, 0.5, (1 + 1 / 4) / 4)
    assert {k: share.value for k, share in words.covered_precision.items()} == {1: 0.5, 3: 0.5, 5: 1, 10: 1}
    assert (groups["same"].n, groups["same"].precision[1].value) == (1, 1)
    # Among both languages "welle" comes first for "lager", which pushes "ball bearing" to the fifth place.
    assert score_translations(model, terms, "mixed").groups["word"].mrr.value == (1 + 1 / 5) / 4


def test_the_splits_add_up_and_keep_glossary_words_out():
    scores = score_translations(toy_model(), terms_of(range(400)), "csls")
    sizes = {name: figures.n for name, figures in scores.groups.items()}
    assert sizes == {
        "word": 360,
        "word, below average count": 250,
        "word, above average count": 110,
        "word, count 20-99": 250,
        "word, count 1000+": 110,
        "in glossary": 80,
    }
    assert sum(part.n for part in scores.curve) == 360
    assert scores.groups["word"].precision[1].value > 0.95
    assert scores.overfits is False


def test_the_glossary_gives_no_free_hits():
    groups = score_translations(toy_model(aligned=False), terms_of(range(100, 200))).groups
    assert groups["in glossary"].precision[1].value < 0.1


def test_the_sanity_check_exposes_supervised_vecmap():
    random = np.random.default_rng(0)
    sides = [
        twinlex.Vectors(space.language, space.vocabulary, random.normal(size=(600, 32)).astype(np.float32))
        for space in toy_model().spaces
    ]
    model = twinlex.align(*sides, "vecmap-supervised", toy_model(listed=50).glossary)
    scores = score_translations(model, terms_of(range(100, 400)))
    assert scores.overfits
    assert scores.groups["word"].precision[10].value < 0.1 < 0.6 < scores.groups["in glossary"].precision[10].value


def test_calibration_compares_confidences_with_hits(monkeypatch):
    def answers(self, terms, **options):
        second = Result("wrong", "en", 0, 1, 0.1)
        return [Answer(term, "de", (Result(word("en", 101), "en", 1, 1, 1.0), second)) for term in terms]

    monkeypatch.setattr(Model, "translate_many", answers)
    bins = score_translations(toy_model(), terms_of([101, 103])).calibration
    assert [(one.low, one.confidence, one.right.value, one.right.n) for one in bins] == [
        (0, 0.1, 0, 2),
        (0.8, 1, 0.5, 2),
    ]


def test_a_list_without_a_usable_pair_stops_with_advice():
    swapped = TermList("terms", tuple(replace(one, language="en") for one in terms_of([101, 103]).questions))
    with pytest.raises(InputError, match="other way round"):
        twinlex.evaluate(toy_model(), swapped)


def test_scoring_never_holds_the_whole_table_of_scores():
    model, terms = toy_model(9000), terms_of(range(100, 9000))
    score_translations(model, terms_of(range(100, 2500)), "cosine")  # Compiling allocates too.
    tracemalloc.start()
    try:
        assert score_translations(model, terms, "cosine").groups["word"].n == 8900
        assert tracemalloc.get_traced_memory()[1] < 9000 * 8900 * 4 / 2
    finally:
        tracemalloc.stop()


def test_similarity_matches_scipy_within_and_across_languages(tmp_path):
    model, random = toy_model(), np.random.default_rng(0)
    pairs = random.integers(600, size=(40, 2))
    ratings = np.round(3 * (meanings(600)[pairs[:, 0]] * meanings(600)[pairs[:, 1]]).sum(axis=1) + random.random(40))
    for first, second in (("de", "de"), ("en", "de")):
        rows = [
            f"{word(first, i)}\t{word(second, j)}\t{rating}\n" for (i, j), rating in zip(pairs, ratings, strict=True)
        ]
        (tmp_path / "rated.txt").write_text("".join(rows) + "xq\tzv\t1\n" * 10)
        (score,) = twinlex.evaluate(model, similarity=tmp_path / "rated.txt").similarity
        cosines = [model.vector(word(first, i), first) @ model.vector(word(second, j), second) for i, j in pairs]
        assert (score.languages, score.n, score.coverage) == ((first, second), 50, 0.8)
        assert score.correlation.spearman == pytest.approx(spearmanr(cosines, ratings).statistic)
        assert score.correlation.pearson == pytest.approx(pearsonr(cosines, ratings).statistic, abs=1e-5)
        assert score.correlation.low < score.correlation.spearman < score.correlation.high


def test_the_automatic_judge_tells_coherent_from_random_neighbours():
    models = {"good": toy_model(), "noise": toy_model(noise=10, seed=2)}
    judged = open_judge(toy_model(seed=3)).coherence(models, Design(60, 0))
    assert judged.automatic
    assert all(judged.found["good"][k].value > 0.85 > 0.5 > judged.found["noise"][k].value for k in (3, 5, 10))


def test_a_model_cannot_be_its_own_judge():
    with pytest.raises(InputError, match="same word vectors"):
        twinlex.evaluate(toy_model(), judge=toy_model())
    trained = {"training": {"de": {"losses": [2.5, 2.25]}}}
    with pytest.raises(InputError, match="same word vectors"):
        twinlex.evaluate(replace(toy_model(), info=trained), judge=replace(toy_model(aligned=False), info=trained))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluate")
    toy_model(noise=0.12).save(folder / "model")
    toy_model(seed=3).save(folder / "judge")
    rows = [
        f"{a}\t{word(a, i)}\tword\t{i}\t{word(b, i)}\n"
        for i in range(100, 700)
        for a, b in (("de", "en"), ("en", "de"))
    ]
    (folder / "terms.tsv").write_text("language\tterm\tkind\tcount\ttranslations\n" + "".join(rows))
    return folder


def test_the_command_prints_tables_and_details(cli, folder):
    printed = cli(
        "evaluate", *["--model", "model", "--terms", "terms.tsv", "--judge", "judge", "--details", "d.tsv"], cwd=folder
    ).stdout
    assert all(
        text in printed for text in ("by cosine", "by CSLS", "in glossary", "automatic judge (judge), not by people")
    )
    assert len((folder / "d.tsv").read_text().splitlines()) == 1 + 2 * (1200 + 80)


def test_figures_agree_with_the_independent_scorer(cli, folder, shared_data):
    program = folder / "twinlex"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m twinlex "$@"\n')
    program.chmod(0o755)
    score = runpy.run_path(str(shared_data.parent / "tools" / "score_terms.py"))["score"]
    theirs = score(str(folder / "model"), folder / "terms.tsv", str(program))
    printed = cli(
        "evaluate", *["--model", "model", "--terms", "terms.tsv", "--retrieval", "default", "--json"], cwd=folder
    ).stdout
    ours = json.loads(printed)["translation"][0]["groups"]
    assert 0.1 < theirs["word"]["P@1"] < 0.8
    theirs.pop("all", None)  # We keep the kinds of term apart.
    for band, figures in theirs.items():
        assert figures == {"n": ours[band]["n"]} | {
            f"P@{k}": ours[band]["precision"][str(k)]["value"] for k in (1, 5, 10)
        }
