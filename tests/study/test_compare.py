import json
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from evaluation.toy import word
from web.conftest import browser  # noqa: F401

import twinlex
from twinlex.corpus.ingest import encode_texts
from twinlex.errors import InputError, TwinlexError
from twinlex.evaluation.statistics import Share
from twinlex.recipes import align as aligning
from twinlex.study.compare import Comparison
from twinlex.study.methods import compare_order
from twinlex.study.naive import naive_model
from twinlex.study.report import report_page

WORDS = 240
PLAN = Comparison(twinlex.Word2Vec(dim=16, window=3, epochs=3, threads=1), only=("vecmap-semi", "ridge"))


def sentences(language, seed):
    """Either language talks about the same things: each sentence is a walk over one graph of meanings."""
    places = np.random.default_rng(0).normal(size=(WORDS, 6))
    steps = np.argsort(np.linalg.norm(places[:, None] - places, axis=2), axis=1)[:, 1:9]
    random = np.random.default_rng(seed)
    walks = [random.integers(WORDS, size=4000)]
    for _ in range(9):
        walks.append(steps[walks[-1], random.integers(8, size=4000)])
    words = [word(language, number) for number in range(WORDS)]
    return [" ".join(words[number] for number in walk) + "." for walk in np.transpose(walks)]


def pairs(numbers):
    return "de\ten\n" + "".join(f"{word('de', number)}\t{word('en', number)}\n" for number in numbers)


@pytest.fixture(scope="module")
def finished(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    for seed, language in enumerate(("de", "en"), 1):
        (folder / f"{language}.txt").write_text("\n\n".join(sentences(language, seed)))
    (folder / "glossary.tsv").write_text(pairs(range(60)))
    (folder / "terms.tsv").write_text(pairs(range(60, WORDS)))
    (folder / "rated<b>.tsv").write_text(
        "".join(f"{word('de', i)}\t{word('en', i // 2 * 2)}\t{-i % 2}\n" for i in range(40))
    )
    arguments = "de=de.txt en=en.txt --glossary glossary.tsv --terms terms.tsv --out report.html --dim 16 --epochs 8"
    arguments += " --threads 1 --skip muse-unsupervised --similarity rated<b>.tsv"
    return folder, cli("compare", *arguments.split(), cwd=folder)


def test_one_command_runs_every_method_and_writes_one_page(finished):
    folder, done = finished
    found, page = json.loads((folder / "report.json").read_text()), (folder / "report.html").read_text()
    assert (len(found["methods"]), found["not_run"]) == (9, {})
    hits = {
        name: method["translation"]["cosine"]["groups"]["word"]["precision"]["10"]["value"]
        for name, method in found["methods"].items()
    }
    assert hits["naive"] < 0.2 < 0.8 < min(hits["vecmap-semi"], hits["muse-supervised-5"])
    assert ["vecmap-semi", "naive"] in found["order"]["agree"]
    assert found["coherence"]["outside"]["found"]["naive"]["3"]["value"] > 0.7
    assert all(method["title"] in page and method["title"] in done.stdout for method in found["methods"].values())
    sections = ["accuracy", "study", "sanity", "frequency", "subwords", "similarity", "pictures", "times"]
    assert re.findall(r'<section id="(\w+)"', page) == sections
    assert not re.search(r'<script|<link|src=|href="[^#]|url\([^#]', page)
    assert "rated&lt;b&gt;" in page


def test_the_report_fits_a_laptop_and_is_legible_on_a_phone(finished, browser):  # noqa: F811
    found = json.loads((finished[0] / "report.json").read_text())
    for method in found["methods"].values():  # As many columns as a real list of terms and six ratings bring.
        groups = method["translation"][method["ranking"]]["groups"]
        groups |= dict.fromkeys(("compound", "unseen", "same"), groups["word"])
        method["similarity"] = [method["similarity"][0] | {"ratings": "wordsim353-english.txt"}] * 6
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.set_content(report_page(found).decode())
    assert page.locator(".card").evaluate_all("all => all.filter(one => one.scrollWidth > one.clientWidth).length") == 0
    page.set_viewport_size({"width": 360, "height": 700})
    size = "one => parseFloat(getComputedStyle(one).fontSize) * Math.hypot(one.getScreenCTM().a, one.getScreenCTM().b)"
    assert min(page.locator("svg:visible text").evaluate_all(f"all => all.map({size})")) > 9.9
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_page_credits_settings_and_coverage_to_the_right_model(finished):
    assert "8 epochs</b>of word2vec" in (finished[0] / "report.html").read_text()
    found = json.loads((finished[0] / "report.json").read_text())
    found["methods"] = {"default": found["methods"]["default"]}
    main = found["methods"]["default"]["translation"]["default"]["groups"]["word"]
    main["precision"]["10"]["value"], main["coverage"] = 0, 0.25
    page = report_page(found).decode()
    assert "epochs</b>" not in page
    assert "No model covers more than 25% of them" in page


@pytest.fixture
def rerun(finished, tmp_path, monkeypatch):
    """Compares a copy of the inputs, and returns the figures and the names of the steps that were done anew."""
    for name in ("de.txt", "en.txt", "glossary.tsv", "terms.tsv"):
        shutil.copy(finished[0] / name, tmp_path)
    monkeypatch.chdir(tmp_path)

    def records():
        work = tmp_path / "report.work"
        files = (*work.glob("corpus.json"), *work.glob("[vms]*/*.json"))
        return {file.relative_to(work).as_posix().removesuffix(".json"): file.stat().st_mtime_ns for file in files}

    def run(**changes):
        before = records()
        sources = {"de": "de.txt", "en": "en.txt"}
        plan = replace(PLAN, judge=finished[0] / "report.work" / "models" / "judge", **changes)
        found = twinlex.compare(sources, "report.html", glossary="glossary.tsv", terms="terms.tsv", plan=plan)
        return found, {name for name, written in records().items() if before.get(name) != written}

    return run


def test_a_second_run_repeats_only_what_its_changed_inputs_touch(rerun, tmp_path):
    scores, models = ({f"{step}/{name}" for name in PLAN.only} for step in ("scores", "models"))
    first, _ = rerun()
    assert rerun(options=replace(PLAN.options, threads=2))[0]["methods"] == first["methods"]
    (tmp_path / "terms.tsv").write_text(pairs(range(100, WORDS)))
    assert rerun()[1] == scores
    (tmp_path / "glossary.tsv").write_text(pairs(range(90)))
    assert rerun()[1] == scores | models
    with (tmp_path / "de.txt").open("a") as text:
        text.write("\n\n" + sentences("de", 9)[0])
    assert rerun()[1] >= scores | models | {"corpus", "vectors/word2vec-de"}


def test_the_report_is_exact_about_counts(rerun, tmp_path):
    (tmp_path / "terms.tsv").write_text(pairs(range(200, 400)))  # Most of these are not in the corpus.
    with (tmp_path / "de.txt").open("a") as text:  # Nor are these in any model.
        text.write("\n\n" + " ".join(word("de", number) for number in range(1000, 9000)))
    found, _ = rerun()
    page = " ".join((tmp_path / "report.html").read_text().split())
    assert "Left out: 160 with a count of 0" in page
    assert int(re.search(r"in the glossary and (\d+) outside it", page)[1]) > 50
    notes = " ".join(found["coherence"]["outside"]["notes"] + found["coherence"]["inside"]["notes"])
    assert set(re.findall(r"average of ([\d,]*\d)", notes)) == {f"{found['average_count']:,.0f}"}


def test_a_failure_is_reported_and_an_interrupt_is_resumed(rerun, tmp_path, monkeypatch):
    align = aligning.align

    def ridge_raising(error):
        def aligned(a, b, method, *arguments, **options):
            if method == "ridge":
                raise error
            return align(a, b, method, *arguments, **options)

        monkeypatch.setattr(aligning, "align", aligned)

    ridge_raising(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        rerun()
    ridge_raising(TwinlexError('It needs the "neural" extra.'))
    found, done = rerun()
    assert (found["not_run"], done) == ({"ridge": 'It needs the "neural" extra.'}, {"scores/vecmap-semi"})
    assert "Ridge regression did not run" in (tmp_path / "report.html").read_text()
    monkeypatch.setattr(aligning, "align", align)
    assert rerun()[1] == {"models/ridge", "scores/ridge"}


def test_bad_input_stops_before_any_work(rerun, tmp_path):
    with pytest.raises(InputError, match="no method 'vecmap'"):
        rerun(only=["vecmap"])
    (tmp_path / "terms.tsv").write_text("")
    with pytest.raises(InputError, match=r"terms\.tsv"):
        rerun()
    assert not (tmp_path / "report.work").exists()
    (tmp_path / "terms.tsv").write_text(pairs(range(60, 70)).replace("de\ten", "en\tde"))
    with pytest.raises(InputError, match="other way round"):
        rerun()
    assert not (tmp_path / "report.work" / "vectors").exists()


def test_a_users_json_file_of_the_reports_name_is_kept(rerun, tmp_path):
    (tmp_path / "report.json").write_text('{"text": "mine"}')
    with pytest.raises(InputError, match=r"would replace report\.json"):
        rerun()
    assert "mine" in (tmp_path / "report.json").read_text()


def test_the_order_of_methods_is_set_against_the_studys():
    hits = {"vecmap-semi": 50, "vecmap-unsupervised": 0, "vecmap-supervised": 20, "naive": 0, "ridge": 90}
    order = compare_order({name: Share.of([1] * count + [0] * (100 - count)) for name, count in hits.items()})
    assert order.agree == [("vecmap-semi", "vecmap-supervised"), ("vecmap-semi", "naive")]
    assert order.reversed == [("vecmap-unsupervised", "vecmap-supervised")]
    assert order.level_here == [("vecmap-unsupervised", "naive")]
    assert order.level_in_study == [("vecmap-semi", "vecmap-unsupervised"), ("vecmap-supervised", "naive")]


def test_the_naive_model_trains_once_and_keeps_equal_spellings_apart():
    texts = encode_texts(["Gift die Gift. Mutter Gift"], "de"), encode_texts(["die gift die", "die die nut"], "en")
    seen = []

    def train(text, options):
        seen.append([text.vocabulary.terms[row] for row in text.tokens])
        assert list(text.sentences) == [0, 3, 5, 8, 11]
        assert list(text.vocabulary.counts) == [4, 3, 1, 1, 1, 1]
        return twinlex.Vectors(text.language, text.vocabulary.head(4), np.eye(4, dtype=np.float32))

    model = naive_model(*texts, twinlex.Word2Vec(), train)
    assert seen == [
        [
            "de_gift",
            "de_die",
            "de_gift",
            "de_mutter",
            "de_gift",
            "en_die",
            "en_gift",
            "en_die",
            "en_die",
            "en_die",
            "en_nut",
        ]
    ]
    assert [list(space.vocabulary.terms) for space in model.spaces] == [["gift", "die", "mutter"], ["die"]]
    assert model.vector("die", "en").tolist() == [1, 0, 0, 0]
    assert model.vector("die", "de").tolist() == [0, 0, 1, 0]
