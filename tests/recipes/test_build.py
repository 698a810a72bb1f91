import errno
import logging
import shutil
from functools import partial

import numpy as np
import pytest
from conftest import ROOT

import twinlex
from twinlex.errors import InputError
from twinlex.recipes import ranked

EXAMPLES = ROOT / "examples"
SOURCES = {"de": EXAMPLES / "de", "en": EXAMPLES / "en"}


@pytest.fixture(autouse=True)
def notes(caplog):
    caplog.set_level(logging.INFO, "twinlex")
    return caplog


def test_a_small_text_gets_the_starter_as_its_base(cli, tmp_path):
    done = cli("build", EXAMPLES / "de", EXAMPLES / "en", "--out", tmp_path / "model")
    assert "starts from the bundled model" in done.stderr and "Quality: not tested" in done.stderr
    model, base = twinlex.load(tmp_path / "model"), twinlex.load()
    for space in model.spaces:
        assert set(space.vocabulary.terms) > set(base.space(space.language).vocabulary.terms)
        assert (np.diff(space.vocabulary.counts) <= 0).all()
    assert model.translate("Zahnrad", use_glossary=False)[0].term == "gear"
    assert model.translate("Wärmetauscher", use_glossary=False)[0].term == "heat exchanger"
    assert model.translate("Festoxidbrennstoffzelle")[0].sources


def test_a_few_words_in_one_language_are_enough_on_a_base():
    text = "Die Quarzwalzenpumpe fördert Öl. Jede Quarzwalzenpumpe hat ein Ventil. Wir warten die Quarzwalzenpumpe."
    model = twinlex.build([twinlex.Document(text, "de")])
    first = model.translate("Quarzwalzenpumpe")
    assert not first.inferred and first[0].term.startswith("quartz") and first[0].term.endswith("pump")


def test_lists_come_with_the_built_in_glossary_alone():
    def has_lists(glossary):
        return bool(twinlex.build(SOURCES, base="none", recipe="fast", glossary=glossary).spaces[0].analysis.term_base)

    assert has_lists(["builtin", EXAMPLES / "glossary.csv"]) and not has_lists(EXAMPLES / "glossary.csv")


@pytest.mark.parametrize("recipe", ["best", "fast"])
def test_too_little_text_gives_advice_and_no_confident_guesses(recipe, notes):
    model = twinlex.build(SOURCES, glossary=EXAMPLES / "glossary.csv", recipe=recipe, base="none")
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
    first, second = (
        twinlex.build(SOURCES, threads=1, base="none", glossary=EXAMPLES / "glossary.csv", seed=5) for _ in range(2)
    )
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
    build = partial(twinlex.build, sources, out=out, base="none", glossary=EXAMPLES / "glossary.csv")
    old = build(recipe="fast").fingerprint

    def broken_build(failure):
        def fail(*_):
            raise failure

        notes.clear()
        with monkeypatch.context() as patch, pytest.raises(type(failure)):
            patch.setattr(ranked, "assemble", fail)
            build()
        assert twinlex.load(out).fingerprint == old
        return notes.text.count("Resuming")

    assert broken_build(KeyboardInterrupt()) == 0
    assert broken_build(OSError(errno.ENOSPC, "No space left on device")) == 1
    (tmp_path / "docs" / "de" / "neu.txt").write_text("Der Zyklotron läuft. Ein Zyklotron steht.", encoding="utf-8")
    assert broken_build(KeyboardInterrupt()) == 0
    assert "zyklotron" in build().space("de").vocabulary.rows
    assert not (out / ".twinlex-work").exists()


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
        ({"fr": EXAMPLES / "de"}, {"base": "starter"}, "needs German or English"),
        (SOURCES, {"recipe": "quick"}, "recipe must be"),
        (SOURCES, {"epochs": 0}, "epochs must be"),
        (
            [twinlex.Document("Die Pumpe läuft.", "de"), twinlex.Document("The pump runs.", "en")],
            {},
            "too short.*--base starter",
        ),
    ],
)
def test_bad_input_is_named(tmp_path, sources, options, message):
    with pytest.raises(InputError, match=message):
        twinlex.build(sources, out=tmp_path / "model", **{"base": "none"} | options)
    assert not (tmp_path / "model").exists()


def test_text_without_words_is_refused(tmp_path):
    for language in ("de", "en"):
        (tmp_path / f"{language}.txt").write_text("12 7 12 3.5 7 12\n" * 50)
    for base in (None, "none"):
        with pytest.raises(InputError):
            twinlex.build({language: tmp_path / f"{language}.txt" for language in ("de", "en")}, base=base)


def test_a_third_language_is_left_out_even_if_it_is_the_largest(notes):
    french = twinlex.Document(" ".join(f"La pompe numéro {n} tourne." for n in range(3000)), "fr")
    assert twinlex.build([f"de={SOURCES['de']}", f"en={SOURCES['en']}", french], base="none").languages == ("de", "en")
    assert "words of fr" in notes.text
