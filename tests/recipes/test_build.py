import errno
import logging
import shutil
import sys
import sysconfig

import numpy as np
import pytest
from conftest import ROOT

import twinlex
from twinlex.errors import InputError
from twinlex.glossary.decisions import Decisions
from twinlex.recipes import ranked

EXAMPLES = ROOT / "examples"
SOURCES = {"de": EXAMPLES / "de", "en": EXAMPLES / "en"}


@pytest.fixture(autouse=True)
def notes(caplog):
    caplog.set_level(logging.INFO, "twinlex")
    return caplog


def test_the_main_job_on_a_base(cli, tmp_path):
    done = cli("build", EXAMPLES / "de", EXAMPLES / "en", "--base", "starter", "--out", tmp_path / "model")
    assert "Quality: not tested" in done.stderr
    model, base = twinlex.load(tmp_path / "model"), twinlex.load()
    for space in model.spaces:
        assert set(space.vocabulary.terms) > set(base.space(space.language).vocabulary.terms)
        assert (np.diff(space.vocabulary.counts) <= 0).all()
    assert model.translate("Zahnrad", use_glossary=False)[0].term == "gear"
    assert model.translate("Wärmetauscher", use_glossary=False)[0].term == "heat exchanger"


@pytest.mark.parametrize("recipe", ["best", "fast"])
def test_too_little_text_gives_advice_and_no_confident_guesses(recipe, notes):
    model = twinlex.build(SOURCES, glossary=EXAMPLES / "glossary.csv", recipe=recipe)
    assert "--base starter" in notes.text
    assert model.translate("Wälzlager")[0].glossary
    assert all(np.isfinite(space.matrix).all() for space in model.spaces)
    assert sum(not pair.glossary for pair in model.pairs(0.8)) <= 3


def test_the_paper_recipe_takes_fewer_pairs_than_dimensions():
    model = twinlex.build(SOURCES, glossary=EXAMPLES / "glossary.csv", recipe="paper", epochs=3)
    assert (model.languages, model.ranker, model.info["method"]) == (("de", "en"), False, "vecmap-semi")
    assert model.info["training"]["de"].items() >= {"dim": 300, "window": 10, "epochs": 3}.items()
    assert np.isfinite([result.score for result in model.suggest("welding")]).all()


def test_one_thread_repeats_exactly():
    first, second = (twinlex.build(SOURCES, threads=1, epochs=2, seed=5) for _ in range(2))
    assert first.fingerprint == second.fingerprint


def test_any_two_languages_work():
    model = twinlex.build(
        {"nl": EXAMPLES / "de", "fr": EXAMPLES / "en"},
        glossary=twinlex.Glossary(("nl", "fr"), (("Stahl", "steel"),)),
        recipe="fast",
    )
    assert model.languages == ("fr", "nl")
    assert len(model.suggest("steel")) == 20


def test_a_broken_build_keeps_the_old_model_resumes_and_notices_changes(tmp_path, monkeypatch, notes):
    shutil.copytree(EXAMPLES, tmp_path / "docs")
    sources, out = {language: tmp_path / "docs" / language for language in SOURCES}, tmp_path / "model"
    old = twinlex.build(sources, out=out, recipe="fast").fingerprint

    def broken_build(failure):
        def fail(*_):
            raise failure

        notes.clear()
        with monkeypatch.context() as patch, pytest.raises(type(failure)):
            patch.setattr(ranked, "assemble", fail)
            twinlex.build(sources, out=out, epochs=2)
        assert twinlex.load(out).fingerprint == old
        return notes.text.count("Resuming")

    assert broken_build(KeyboardInterrupt()) == 0
    assert (
        broken_build(OSError(errno.ENOSPC, "No space left on device")) == 5
    )  # The documents, and two trainings for each language.
    (tmp_path / "docs" / "de" / "neu.txt").write_text("Der Zyklotron läuft. Ein Zyklotron steht.", encoding="utf-8")
    assert broken_build(KeyboardInterrupt()) == 0
    assert "zyklotron" in twinlex.build(sources, out=out, epochs=2).space("de").vocabulary.rows
    assert not (out / ".twinlex-work").exists()


def test_decisions_improve_the_next_build(tmp_path):
    twinlex.build(SOURCES, out=tmp_path / "model", recipe="fast")
    decisions = Decisions(tmp_path / "model")
    decisions.record({"de": "Pumpe", "en": "pump"}, accepted=False)
    decisions.record({"de": "Pumpe", "en": "circulator"}, accepted=True)
    answer = twinlex.build(SOURCES, out=tmp_path / "model", recipe="fast").translate("Pumpe")
    assert answer[0].term == "circulator"
    assert "pump" not in [result.term for result in answer]


@pytest.mark.parametrize(
    ("sources", "options", "message"),
    [
        (EXAMPLES / "missing", {}, "no file or folder"),
        (EXAMPLES / "de", {}, "needs two languages"),
        (SOURCES, {"glossary": [("Qxz", "vbn")]}, "No glossary pair occurs"),
        (SOURCES, {"glossary": [("Qxz", "vbn")], "recipe": "paper"}, "None of the glossary"),
        (SOURCES, {"glossary": [("steel", "Stahl")]}, "columns swapped"),
        (SOURCES, {"glossary": EXAMPLES / "missing.csv"}, "missing.csv"),
        ({"de": SOURCES["en"], "en": SOURCES["de"]}, {}, "language that you gave"),
        (EXAMPLES / "de", {"base": "starter"}, "needs German and English"),
        (SOURCES, {"recipe": "quick"}, "recipe must be"),
        (SOURCES, {"epochs": 0}, "epochs must be"),
        ([twinlex.Document("Die Pumpe läuft.", "de"), twinlex.Document("The pump runs.", "en")], {}, "too short"),
    ],
)
def test_bad_input_is_named(tmp_path, sources, options, message):
    with pytest.raises(InputError, match=message):
        twinlex.build(sources, out=tmp_path / "model", **options)
    assert not (tmp_path / "model").exists()


def test_quality_floor_on_real_text(shared_data, tmp_path):
    """The fast recipe, scored through the command by the benchmark's own tool."""
    sys.path.append(str(shared_data.parent / "tools"))
    from score_terms import score

    sources = {language: shared_data / "corpus" / f"{language}.jsonl.gz" for language in ("de", "en")}
    twinlex.build(sources, out=tmp_path / "model", glossary=shared_data / "glossary-655.tsv", recipe="fast")
    scores = score(str(tmp_path / "model"), command=shutil.which("twinlex", path=sysconfig.get_path("scripts")))
    assert scores["word"]["P@1"] > 0.5
    assert scores["compound"]["P@1"] > 0.35
    assert scores["same"]["P@1"] > 0.75
