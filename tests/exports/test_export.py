"""Each format, read back by a program that users would give it to."""

import csv
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
import rdflib
from exports.samples import DOUBTFUL, EXPECTED, GLOSSARY, LABELS, LEARNED, small_model
from rdflib.namespace import RDF, SKOS
from translate.storage.tbx import tbxfile

import twinlex
from twinlex.answers import Pair
from twinlex.errors import InputError
from twinlex.exports import FORMATS, vectors
from twinlex.glossary import Glossary
from twinlex.model import Model


@pytest.fixture
def model(monkeypatch):
    """Its pairs are set here, so that these tests do not depend on what a ranker learns."""
    pairs = [*(Pair(terms, (1, 2), 1.0, True) for terms in GLOSSARY), *LEARNED, DOUBTFUL]
    monkeypatch.setattr(Model, "pairs", lambda _, min_confidence: (p for p in pairs if p.confidence >= min_confidence))
    return small_model(GLOSSARY)


@pytest.mark.parametrize("name", ["both.vec", "both.bin"])
def test_gensim_reads_the_vectors(model, tmp_path, name):
    from gensim.models import KeyedVectors

    assert twinlex.export(model, "word2vec", tmp_path / name) == 8
    read = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith(".bin"))
    assert read.index_to_key == [
        *["de_gift", "de_wälzlager", "de_wärmetauscher", 'de_rohr_2"'],
        *["en_gift", "en_heat_exchanger", "en_din_933", "en_pump"],
    ]
    np.testing.assert_allclose(read['de_rohr_2"'], model.space("de").matrix[4], atol=1e-6)
    np.testing.assert_allclose(read.vectors[4:], model.space("en").matrix, atol=1e-6)


def test_a_limit_keeps_the_most_frequent_terms_of_each_language(model, tmp_path):
    twinlex.export(model, "word2vec", tmp_path / "few.vec", limit=1)
    assert [line.split()[0] for line in (tmp_path / "few.vec").read_text().splitlines()] == ["2", "de_gift", "en_gift"]


@pytest.mark.parametrize(
    ("out", "numbers", "labels"),
    [("logs", "logs/vectors.tsv", "logs/metadata.tsv"), ("map.tsv", "map.tsv", "map.metadata.tsv")],
)
def test_projector_rows_and_labels_match(model, tmp_path, out, numbers, labels):
    twinlex.export(model, "projector", tmp_path / out)
    header, *rows = (line.split("\t") for line in (tmp_path / labels).read_text("utf-8").splitlines())
    assert header == ["term", "language", "count"]
    assert len(rows) == 8
    for (term, language, count), vector in zip(rows, np.loadtxt(tmp_path / numbers, delimiter="\t"), strict=True):
        row = LABELS[language].index(term)
        assert int(count) == 9 - row
        np.testing.assert_allclose(vector, model.space(language).matrix[row], atol=1e-6)


def test_a_failed_projector_export_leaves_both_old_files(model, tmp_path, monkeypatch):
    twinlex.export(model, "projector", tmp_path, limit=1)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def fail_in_english(label):
        if label == "pump":
            raise OSError("No space left on device")
        return label

    monkeypatch.setattr(vectors, "one_line", fail_in_english)
    with pytest.raises(OSError, match="No space"):
        twinlex.export(model, "projector", tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_translate_toolkit_reads_the_termbase(model, tmp_path):
    twinlex.export(model, "tbx", tmp_path / "terms.tbx")
    units = tbxfile.parsestring((tmp_path / "terms.tbx").read_bytes()).units
    assert [(entry.gettarget("de"), entry.gettarget("en")) for entry in units] == EXPECTED
    assert len({entry.getid() for entry in units}) == len(EXPECTED)
    assert "confidence 0.93" in units[-1].getnotes()


@pytest.mark.parametrize("name", ["terms.ttl", "terms.rdf"])
def test_rdflib_reads_the_concepts(model, tmp_path, name):
    twinlex.export(model, "skos", tmp_path / name)
    graph = rdflib.Graph().parse(tmp_path / name)
    [scheme] = graph.subjects(RDF.type, SKOS.ConceptScheme)
    found = []
    for concept in graph.subjects(RDF.type, SKOS.Concept):
        assert graph.value(concept, SKOS.inScheme) == scheme
        found.append(sorted((label.language, str(label)) for label in graph.objects(concept, SKOS.prefLabel)))
    assert sorted(found) == sorted([("de", german), ("en", english)] for german, english in EXPECTED)


def test_a_concept_keeps_its_identifier_when_the_model_changes(tmp_path):
    def concepts(pairs):
        twinlex.export(small_model(pairs), "skos", tmp_path / "terms.ttl")
        return set(rdflib.Graph().parse(tmp_path / "terms.ttl").subjects(RDF.type, SKOS.Concept))

    assert concepts(GLOSSARY[2:3]) < concepts(GLOSSARY)


def test_control_characters_cannot_break_a_file(tmp_path):
    model = small_model([("Zahn\x00rad\n", "gear\r\nwheel\ufffe")])
    twinlex.export(model, "tbx", tmp_path / "terms.tbx")
    assert tbxfile.parsestring((tmp_path / "terms.tbx").read_bytes()).units[0].gettarget("en") == "gear wheel"
    twinlex.export(model, "solr", tmp_path / "synonyms.txt")
    assert (tmp_path / "synonyms.txt").read_text("utf-8").splitlines()[1].endswith(", gear wheel, gear wheels")


def test_openpyxl_reads_the_workbook(model, tmp_path):
    twinlex.export(model, "xlsx", tmp_path / "pairs.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "pairs.xlsx").active.values
    assert header == ("de", "en", "confidence", "origin", "count_de", "count_en", "status", "verbatim")
    assert [row[:2] for row in rows] == EXPECTED
    assert rows[-1][2:] == (0.93, "learned", 7, 9, None, None)


def test_a_table_may_hold_doubtful_pairs_for_review(model, tmp_path):
    twinlex.export(model, "csv", tmp_path / "pairs.csv", min_confidence=0.3)
    rows = list(csv.reader((tmp_path / "pairs.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1][:6] == ["Wälzlager", "rolling bearing", "1.0", "glossary", "1", "2"]
    assert rows[-1][:6] == ["Löten", "welding", "0.42", "learned", "5", "6"]


@pytest.mark.parametrize("name", ["csv.csv", "csv.tsv", "xlsx.xlsx", "tbx.tbx", "skos.ttl", "skos.rdf"])
def test_pairs_read_back_unchanged_and_learned_ones_stay_known(model, tmp_path, name):
    twinlex.export(model, name.partition(".")[0], tmp_path / name)
    assert twinlex.read_glossary(tmp_path / name) == Glossary(("de", "en"), tuple(EXPECTED), (), (LEARNED[0].terms,))


def test_a_learned_pair_is_still_learned_after_a_round_through_the_glossary(tmp_path):
    glossary = Glossary(("de", "en"), tuple(GLOSSARY[:2]), learned=(GLOSSARY[1],))
    twinlex.export(replace(small_model([]), glossary=glossary), "csv", tmp_path / "a.csv")
    assert twinlex.read_glossary(tmp_path / "a.csv") == glossary


def test_deepl_gets_one_target_for_each_source_term(model, tmp_path):
    from deepl.util import convert_tsv_to_dict

    twinlex.export(model, "deepl", tmp_path / "de.tsv")
    expected = [pair for pair in EXPECTED if pair not in (("Spannung", "stress"), ("=Summe", "+24 V"))]
    assert convert_tsv_to_dict((tmp_path / "de.tsv").read_text("utf-8").rstrip("\n")) == dict(expected)
    twinlex.export(model, "deepl", tmp_path / "en.csv", language="en")
    assert (tmp_path / "en.csv").read_text("utf-8").startswith('"rolling bearing","Wälzlager","EN","DE"\n')
    assert set(twinlex.read_glossary(tmp_path / "en.csv", ("de", "en")).pairs) == {*expected, ("Spannung", "stress")}


def test_the_vectors_of_one_language_have_no_prefixes(model, tmp_path):
    assert twinlex.export(model, "word2vec", tmp_path / "en.vec", language="EN") == 4
    words = [line.split()[0] for line in (tmp_path / "en.vec").read_text().splitlines()[1:]]
    assert words == ["gift", "heat_exchanger", "din_933", "pump"]


@pytest.mark.parametrize(
    ("format", "name", "options", "message"),
    [
        ("json", "a.json", {}, "Choose from word2vec"),
        ("csv", "a.xlsx", {}, "format xlsx, not csv"),
        ("xlsx", "a.tsv", {}, "format csv, not xlsx"),
        ("solr", "a.txt", {"min_confidence": 0.5}, "0.8 or more"),
        ("csv", "a.csv", {"min_confidence": 80}, "between 0 and 1"),
        ("deepl", "a.csv", {"language": "fr"}, "not fr"),
        ("csv", "a.csv", {"limit": 5}, "A limit applies"),
        ("word2vec", "a.vec", {"limit": 0}, "1 or more"),
        ("word2vec", "a.vec", {"min_confidence": 0.9}, "no confidence"),
    ],
)
def test_wrong_requests_write_nothing(model, tmp_path, format, name, options, message):
    with pytest.raises(InputError, match=message):
        twinlex.export(model, format, tmp_path / name, **options)
    assert not any(tmp_path.iterdir())


def test_a_model_without_confidences_gives_its_glossary_alone(tmp_path):
    assert twinlex.export(small_model(GLOSSARY), "tbx", tmp_path / "terms.tbx") == len(GLOSSARY)
    with pytest.raises(InputError, match="no glossary and no learned pair"):
        twinlex.export(small_model([]), "solr", tmp_path / "synonyms.txt")


def test_the_command(cli, tmp_path):
    small_model(GLOSSARY).save(tmp_path / "model")
    done = cli("export", "--model", "model", "--format", "solr", "--out", "synonyms.txt", cwd=tmp_path)
    assert "7 pairs from the glossary" in done.stderr
    assert ", rolling bearing, rolling bearings\n" in (tmp_path / "synonyms.txt").read_text("utf-8")
    refused = cli("export", "--format", "json", "--out", "a.json", status=2, cwd=tmp_path)
    assert all(format in refused.stderr for format in FORMATS)
