"""What the release with format 1 stored opens whole, unchanged, and answers as it did. See record.py."""

import json
import shutil
import tarfile
from pathlib import Path

import numpy as np
import pytest
from fastapi.testclient import TestClient

import twinlex
from twinlex.storage import open_folder
from twinlex.web.app import Service, create_app
from twinlex.web.survey.store import Survey

HERE = Path(__file__).parent
RECORDED = json.loads((HERE / "format-1.json").read_text("utf-8"))
KINDS = {
    "model": "model",
    "aligned": "model",
    "vectors-de": "vectors",
    "vectors-en": "vectors",
    "corpus": "corpus",
    "index": "index",
}
# For each archive: an accepted pair, a rejected pair, a term of its documents, and the survey's tasks.
FACTS = {
    "small": (("Rohr", "conduit"), ("Wasser", "water"), "Wälzlager", 5),
    "large": (("Motor", "prime mover"), ("Laser", "beam"), "Temperatur", 8),
}


def unpacked(archive, folder):
    """Reading must change no file, so that the release that wrote them could still read them."""
    with tarfile.open(archive) as packed:
        packed.extractall(folder, filter="data")
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    yield folder / "format-1"
    assert [file for file, content in before.items() if file.read_bytes() != content] == []


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    yield from unpacked(HERE / "format-1.tar.xz", tmp_path_factory.mktemp("small"))


@pytest.fixture(scope="module")
def large(tmp_path_factory, shared_data):
    yield from unpacked(shared_data / "format-1.tar.xz", tmp_path_factory.mktemp("large"))


@pytest.fixture(params=FACTS)
def archive(request):
    return request.param


@pytest.fixture
def stored(request, archive):
    return request.getfixturevalue(archive)


def translations(model, term, language="de", k=5):
    return {result.term: result.score for result in model.translate(term, source=language, k=k)}


def test_every_folder_is_whole(stored):
    assert {entry.name for entry in stored.iterdir()} == {*KINDS, "survey.sqlite"}
    for name, kind in KINDS.items():
        assert open_folder(stored / name, kind).format == 1
        assert twinlex.info(stored / name)["kind"] == kind


@pytest.mark.parametrize("name", ["model", "aligned"])
@pytest.mark.parametrize("kind", ["known", "inflected", "unseen", "respelled", "unknown"])
def test_translations_are_the_releases_in_its_order(small, name, kind):
    model = twinlex.load(small / name)
    recorded = [entry for entry in RECORDED[name] if entry["kind"] == kind]
    found = {entry["query"]: translations(model, entry["query"], entry["language"]) for entry in recorded}
    assert {query: list(found[query]) for query in found} == {
        one["query"]: list(one["translations"]) for one in recorded
    }
    for entry in recorded if kind != "respelled" else ():  # A guessed spelling now lowers every confidence.
        assert found[entry["query"]] == pytest.approx(entry["translations"], abs=2e-4)


def test_the_large_model_translates_as_the_release_did(large):
    model = twinlex.load(large / "model")
    assert list(translations(model, "bearing", "en", 4)) == ["Lager", "Lagerung", "Absicherung", "Kleben"]
    assert list(translations(model, "Ventil", k=4)) == ["Valve", "separators", "see", "operation"]
    # Forms of a glossary term that the text lacks now get its pair first. The learned order follows.
    assert list(translations(model, "Kugellagern", k=4)) == ["ball bearing", "drive", "oscillator", "operator"]
    assert list(translations(model, "Pumpenlager", k=4)) == ["polymer", "layer", "type", "amplifier"]


@pytest.mark.parametrize("name", ["model", "aligned"])
def test_a_model_suggests_exports_and_answers_alike_once_saved_anew(stored, name, tmp_path):
    model = twinlex.load(stored / name)
    assert {result.language for result in model.suggest("Temperatur")} == {"de", "en"}
    twinlex.export(model, "csv", tmp_path / "pairs.csv")
    assert len(twinlex.read_glossary(tmp_path / "pairs.csv")) > 20
    model.save(tmp_path / "anew")
    for term in ("Temperatur", "Temperaturen", "Gehäusetemperatur"):
        assert translations(twinlex.load(tmp_path / "anew"), term) == translations(model, term)


def test_the_corpus_and_the_vectors_serve_further_work(stored):
    corpus = twinlex.Corpus.open(stored / "corpus")
    assert {code: len(corpus.text(code).tokens) for code in ("de", "en")} == corpus.summary()["tokens"]
    de, en = (twinlex.load_vectors(stored / f"vectors-{code}") for code in ("de", "en"))
    aligned = twinlex.load(stored / "aligned")
    again = twinlex.align(de, en, "procrustes", aligned.glossary)
    assert np.allclose(again.space("de").matrix, aligned.space("de").matrix, atol=1e-3)
    more = twinlex.train(corpus, "de", twinlex.Word2Vec(dim=de.dim, epochs=1, threads=1), start=de)
    assert set(de.vocabulary.terms) <= set(more.vocabulary.terms)


def test_search_finds_the_releases_best_documents(small):
    """The order may improve with the ranking, but no best document may be lost."""
    index = twinlex.Index.open(small / "index", small / "model")
    for query, best in RECORDED["index"].items():
        assert set(best) <= {hit.id for hit in index.search(query, k=4)}, query


def test_an_index_can_be_read_and_changed(stored, archive, tmp_path):
    term = FACTS[archive][2]
    index = twinlex.Index.open(shutil.copytree(stored / "index", tmp_path / "index"), stored / "model")
    hits, size = index.search(term, k=1000), len(index)
    assert {hit.language for hit in hits} == {"de", "en"}
    assert all(index.document(hit.id, hit.language).text for hit in hits)
    assert term.lower() in index.examples(term, "de")[0].sentence.lower()
    index.add([twinlex.Document(f"Auch das Xylophon hat ein {term}.", "de", "new")])
    assert (index.search("Xylophon")[0].id, len(index)) == ("new", size + 1)
    index.remove("new")
    assert {hit.id for hit in index.search(term, k=1000)} == {hit.id for hit in hits}


def test_decisions_hold_and_can_be_taken_back(stored, archive, tmp_path):
    accepted, rejected = FACTS[archive][:2]
    folder = shutil.copytree(stored / "model", tmp_path / "model")
    with TestClient(create_app(Service.open(folder, stored / "index")), base_url="http://127.0.0.1") as client:

        def asked(term):
            answer = client.get("/api/translate", params={"q": term, "from": "de"}).json()
            return [result["term"] for result in answer["results"]]

        assert asked(accepted[0])[0] == accepted[1]
        assert rejected[1] not in asked(rejected[0])
        assert len(client.get("/api/decisions").json()) == 2
        client.put("/api/decisions", json={"terms": {"de": accepted[0], "en": accepted[1]}, "accepted": None})
        assert accepted[1] not in asked(accepted[0])


def test_a_survey_takes_new_answers(stored, archive, tmp_path):
    survey = Survey(shutil.copy(stored / "survey.sqlite", tmp_path))
    assert len(survey.tasks) == FACTS[archive][3]
    rater = survey.rater(survey.join("late"))
    survey.answer(rater, 0, [1], replaces=None)
    assert survey.results().raters[str(rater)] == 1
    survey.exclude(rater.number)
    assert str(rater) not in survey.results().raters


def test_raters_find_their_sheets_as_they_left_them(small):
    survey = Survey(small / "survey.sqlite")
    for key, sheet in RECORDED["sheets"].items():
        found = [task.blind() | {"chosen": chosen} for task, chosen in survey.sheet(survey.rater(key))]
        assert json.loads(json.dumps(found)) == sheet
    assert survey.results().raters == {"1: first": 5, "2: second": 2}
