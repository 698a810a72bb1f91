"""What a user says in a sheet, in a termbase or over HTTP becomes decisions, and is not asked again."""

import csv
import unicodedata
from dataclasses import replace

import openpyxl
import pytest
from exports.samples import small_model
from fastapi import FastAPI
from fastapi.testclient import TestClient
from translate.storage.tbx import tbxfile

import twinlex
from twinlex import Document, Glossary
from twinlex.errors import InputError
from twinlex.glossary.decisions import Decisions
from twinlex.terminology.listing import terms
from twinlex.web.api import terminology

TEXT = """The heat exchanger of a heat pump warms the refrigerant. A compressor drives the refrigerant through the
heat exchanger. The heat pump has an expansion valve and a gearbox. The compressor needs a ball bearing. The gearbox
needs a ball bearing too, and the expansion valve needs none.""".replace("\n", " ")
DOCUMENTS = [Document(TEXT, "en", "=pump.txt")]
KNOWN = [("Wärmepumpe", "heat pump"), ("Heizkörper", "heat exchanger"), ("Kühler", "refrigerant")]
KNOWN += [
    ("Verdichter", "compressor"),
    ("Kugellager, rund", "ball bearing"),
    ("Getriebe", "gearbox"),
    ("Ventil", "expansion valve"),
]


@pytest.fixture
def model(tmp_path):
    return replace(twinlex.load(), glossary=Glossary(("de", "en"), tuple(KNOWN)), decisions=Decisions(tmp_path))


def read(path):
    return {row["term"]: row for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())}


def edit(path, changes):
    rows = [row | changes.get(term, {}) for term, row in read(path).items()]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")  # As a German Excel saves it.
        writer.writeheader()
        writer.writerows(rows)


def decided(model):
    return {(one.terms["de"], one.terms["en"]): one.accepted for one in model.decisions.read(model.languages)}


CHANGES = {
    "heat pump": {"status": "accepted"},
    "heat exchanger": {"translation": "Wärmetauscher"},
    "refrigerant": {"status": "Rejected"},
    "compressor": {"status": "no term"},
    "gearbox": {"translation": "getriebe"},
    "expansion valve": {"status": "ok", "translation": "", "proposed": ""},
}
DECIDED = {
    ("Wärmepumpe", "heat pump"): True,
    ("Heizkörper", "heat exchanger"): False,
    ("Wärmetauscher", "heat exchanger"): True,
    ("Kühler", "refrigerant"): False,
    ("getriebe", "gearbox"): True,
}


def test_a_reviewed_sheet_becomes_decisions_before_it_is_replaced(model, tmp_path):
    path = tmp_path / "review.csv"
    terms(DOCUMENTS, model=model, out=path)
    assert read(path)["ball bearing"]["translation"] == "Kugellager, rund"
    edit(path, CHANGES)
    terms(DOCUMENTS, model=model, out=path)
    assert decided(model) == DECIDED
    assert model.translate("heat exchanger", source="en")[0].term == "Wärmetauscher"
    statuses = {term: row["status"] for term, row in read(path).items() if term in {*CHANGES, "ball bearing"}}
    before = dict.fromkeys(["heat pump", "heat exchanger", "gearbox", "expansion valve"], "accepted before")
    assert statuses == {"ball bearing": ""} | before
    assert {term.term for term in terms(DOCUMENTS, model=model, rejected=True) if term.accepted is False} == {
        "refrigerant",
        "compressor",
    }

    model.decide({"de": "Wärmepumpe", "en": "heat pump"}, None)
    terms(DOCUMENTS, model=model, out=path)
    assert ("Wärmepumpe", "heat pump") not in decided(model), "an old sheet must not bring it back"


def test_decided_terms_make_room_for_further_ones(model, tmp_path):
    path = tmp_path / "review.csv"
    first = [term.term for term in terms(DOCUMENTS, model=model, k=2, out=path)]
    edit(path, {term: {"status": "yes"} for term in first})
    terms(DOCUMENTS, model=model, k=2, out=path)
    assert [row["status"] for row in read(path).values()] == ["", "", "accepted before", "accepted before"]


def test_a_reviewed_sheet_is_a_glossary_of_its_judged_rows(model, tmp_path):
    terms(DOCUMENTS, model=model, out=(path := tmp_path / "review.csv"))
    edit(path, CHANGES)
    glossary = twinlex.read_glossary(path, ("de", "en"))
    assert dict.fromkeys(glossary.pairs, True) | dict.fromkeys(glossary.rejected, False) == DECIDED
    assert glossary.learned == (("Wärmepumpe", "heat pump"),)


def test_an_unclear_status_keeps_the_sheet_and_decides_nothing(model, tmp_path):
    terms(DOCUMENTS, model=model, out=(path := tmp_path / "review.csv"))
    edit(path, CHANGES | {"gearbox": {"status": "maybe"}})
    reviewed = path.read_bytes()
    with pytest.raises(InputError, match=r"review\.csv, line \d+: the status 'maybe'"):
        terms(DOCUMENTS, model=model, out=path)
    assert path.read_bytes() == reviewed and not decided(model)


def test_another_unicode_form_is_no_correction_and_an_added_row_needs_its_languages(model, tmp_path):
    terms(DOCUMENTS, model=model, out=(path := tmp_path / "review.csv"))
    path.write_text(text := unicodedata.normalize("NFD", path.read_text("utf-8")), "utf-8")
    terms(DOCUMENTS, model=model, reviewed=path)
    assert not decided(model)
    path.write_text(text + "pipe,Rohr,accepted\n", "utf-8")
    with pytest.raises(InputError, match="needs its two languages"):
        terms(DOCUMENTS, model=model, reviewed=path)


def test_a_file_that_is_no_longer_recognised_is_not_replaced(model, tmp_path):
    (path := tmp_path / "review.csv").write_text("term,translation,status\nheat pump,Wärmepumpe,accepted\n", "utf-8")
    with pytest.raises(InputError, match=r"lacks some of its columns\. It may hold a review"):
        terms(DOCUMENTS, model=model, out=path)
    assert "Wärmepumpe,accepted" in path.read_text("utf-8")


def test_a_workbook_offers_the_statuses_and_keeps_text_as_text(model, tmp_path):
    terms(DOCUMENTS, model=model, out=(path := tmp_path / "review.xlsx"))
    book = openpyxl.load_workbook(path)
    assert "no term" in book.active.data_validations.dataValidation[0].formula1
    row = next(row for row in book.active.rows if row[0].value == "heat pump")
    assert (row[6].value, row[6].data_type) == ("=pump.txt", "s") and row[5].value in TEXT
    row[2].value = True
    book.save(path)
    terms(DOCUMENTS, model=model, reviewed=path)
    assert decided(model) == {("Wärmepumpe", "heat pump"): True}


def test_a_termbase_has_contexts_and_takes_the_statuses_of_tools(model, tmp_path):
    terms(DOCUMENTS, model=model, out=(path := tmp_path / "review.tbx"))
    text = path.read_text("utf-8")
    assert ("heat pump", "Wärmepumpe") in {
        (one.gettarget("en"), one.gettarget("de")) for one in tbxfile.parsestring(text.encode()).units
    }
    assert '<descrip type="context">The heat' in text
    for term, status in ("Wärmepumpe", "preferred"), ("Kühler", "deprecated"):
        note = f'<termNote type="administrativeStatus">{status}Term-admn-sts</termNote>'
        text = text.replace(f"{term}</term>", f"{term}</term>{note}")
    path.write_text(text.replace("<term>Heizkörper", "<term>Wärmetauscher"), "utf-8")
    terms(DOCUMENTS, model=model, out=path)
    assert decided(model) == {pair: verdict for pair, verdict in DECIDED.items() if pair[1] != "gearbox"}


def test_over_http(tmp_path):
    small_model(KNOWN).save(tmp_path / "model")
    model = twinlex.load(tmp_path / "model")
    app = FastAPI()
    app.include_router(terminology.routes(model, twinlex.index(DOCUMENTS, tmp_path / "index", model=model)))
    client = TestClient(app)
    listed = client.post("/terms", json={"documents": [{"text": TEXT, "id": "=pump.txt"}], "k": 4}).json()
    assert listed == [term.to_json() for term in terms(DOCUMENTS, model=model, k=4)]
    assert client.get("/terms?k=2&offset=2").json() == listed[2:]
    decision = {"term": listed[0]["term"] + "s", "language": "en", "accepted": False}
    assert client.put("/terms", json=decision).status_code == 204
    assert client.get("/terms?k=3").json() == listed[1:]
    client.put("/terms", json=decision | {"term": listed[0]["term"], "accepted": None})
    assert client.get("/terms?k=4").json() == listed and not model.decisions.read()
