"""Briefs, asked of the bundled model."""

import json
import re
from dataclasses import replace

import pytest
from conftest import ROOT
from fastapi import FastAPI
from fastapi.testclient import TestClient
from lxml import html

import twinlex
from twinlex.errors import InputError
from twinlex.scouting import LONGEST_BRIEF, brief_concepts
from twinlex.web.api.scouting import routes

BRIEF = "Find leaks in buried water pipes without excavation"
REPORTS = [
    "An acoustic correlator finds a leak in a buried water pipe from the noise at two hydrants.",
    "Leaks in water pipes were located with an acoustic correlator and a tracer gas.",
    "Tracer gas escapes through the leak of a buried pipe, and is detected above the ground.",
    "For plastic water pipes the acoustic correlator needs hydrophones to detect a leak.",
    "Tracer gas suits small leaks in a water pipe <script>alert(1)</script> under a road.",
    *(f"The {thing} of the gearbox fails after {hours} hours." for thing in ("shaft", "seal") for hours in range(9)),
]


@pytest.fixture(scope="module")
def model():
    return twinlex.load()


@pytest.fixture(scope="module")
def index(model, tmp_path_factory):
    documents = [
        twinlex.Document(text, "en", f"report-{place}", url="javascript:alert(1)", date=str(2018 + place % 5))
        for place, text in enumerate(REPORTS)
    ]
    return twinlex.index(documents, tmp_path_factory.mktemp("scouting") / "index", model)


def kinds(findings):
    return [part["kind"] for part in findings.note.parts] if findings.note else []


def ideas_found(model):
    shares = []
    for case in map(json.loads, (ROOT / "benchmarks" / "tuning-briefs.jsonl").read_text("utf-8").splitlines()[::2]):
        terms = [lead.term.lower() for lead in twinlex.scout(case["brief"], model=model).leads]
        shares += [any(re.search(idea, term) for term in terms) for idea in case["ideas"]]
    return sum(shares) / len(shares)


def test_leads_reach_known_solutions_and_do_so_by_their_associations(model):
    spaces = tuple(replace(space, analysis=replace(space.analysis, associations=None)) for space in model.spaces)
    without = replace(model, spaces=spaces)
    assert ideas_found(model) > 0.15 > ideas_found(without)
    assert kinds(twinlex.scout(BRIEF, model=without)) == ["no_associations"]


def test_concepts_have_roles_and_both_languages(model):
    concepts = {concept.text: concept for concept in brief_concepts(model, BRIEF)}
    assert [concepts[text].role for text in ("Find", "leaks", "excavation")] == ["aim", "subject", "excluded"]
    assert "detection" in [term.text for term in concepts["Find"].terms]
    assert {term.language for term in concepts["leaks"].terms} == {"de", "en"}
    assert concepts["leaks"].central
    assert not concepts["excavation"].central
    assert sum(concept.weight for concept in concepts.values()) == pytest.approx(1, abs=0.01)


def test_what_is_ruled_out_ends_at_the_next_preposition(model):
    roles = {one.text: one.role for one in brief_concepts(model, "Eine Pumpe ohne Kabel mit Strom versorgen")}
    assert (roles["Kabel"], roles["Strom"]) == ("excluded", "subject")


def test_there_are_k_new_leads_in_each_language_best_first(model):
    findings = twinlex.scout(BRIEF, model=model, k=7)
    assert [lead.language for lead in findings.leads] == ["en"] * 7 + ["de"] * 7
    scores = [lead.score for lead in findings.leads[:7]]
    assert scores == sorted(scores, reverse=True)
    shown = {term.text for concept in findings.concepts for term in concept.terms}
    assert shown.isdisjoint(lead.term for lead in findings.leads)


@pytest.mark.parametrize(
    ("brief", "kind"),
    [
        ("", "brief_empty"),
        (" \n?! 42", "brief_empty"),
        ("xqzv blorp wuggle frzzt", "brief_unknown"),
        ("Nous cherchons à réduire le bruit d'un moteur électrique sans augmenter son poids.", "brief_language"),
        ("如何在不切开零件的情况下发现焊缝内部的裂纹", "brief_language"),
        ("We need a better way to do this", "brief_vague"),
    ],
)
def test_a_brief_that_cannot_be_read_gets_a_note_and_no_leads(model, brief, kind):
    findings = twinlex.scout(brief, model=model)
    assert kinds(findings)[-1] == kind
    assert not findings.leads


def test_a_long_brief_is_cut_with_a_note(model):
    findings = twinlex.scout((ROOT / "examples" / "en" / "welding.md").read_text("utf-8") * 9, model=model)
    assert kinds(findings)[0] == "brief_too_long"
    assert len(findings.query) == LONGEST_BRIEF
    assert any("weld" in concept.text.lower() for concept in findings.concepts)


@pytest.mark.parametrize("options", [{"k": 0}, {"k": 101}, {"source": "fr"}])
def test_bad_options_are_refused(model, options):
    with pytest.raises(InputError):
        twinlex.scout(BRIEF, model=model, **options)


def test_with_an_index_leads_come_from_its_texts_with_their_sentences(index):
    findings = twinlex.scout(BRIEF, index=index, k=5)
    leads = {lead.term: lead for lead in findings.leads}
    assert {"acoustic correlator", "tracer gas"} <= set(leads)
    lead = leads["tracer gas"]
    assert lead.example.sentence in REPORTS[int(lead.example.id.removeprefix("report-"))]
    assert (lead.count, lead.years) == (3, {"2019": 1, "2020": 1, "2022": 1})
    assert {hit.id for hit in findings.documents[:5]} == {f"report-{place}" for place in range(5)}


def test_the_report_stands_alone_and_keeps_text_as_text(index, tmp_path):
    findings = twinlex.scout(BRIEF + " <img src=x onerror=alert(1)>", index=index)
    findings.save(tmp_path / "report.html")
    page = html.parse(tmp_path / "report.html").getroot()
    assert page.xpath("//script | //img | //link | //@href | //@src") == []
    assert page.findtext(".//h1") == findings.query
    assert all(lead.term in page.text_content() for lead in findings.leads)


def test_the_command_and_the_route_give_the_same_json(model, cli, tmp_path):
    (tmp_path / "brief.txt").write_text(BRIEF, "utf-16")
    printed = cli("scout", "--file", tmp_path / "brief.txt", "-k", 3, "--json", "--out", tmp_path / "out.html").stdout
    app = FastAPI()
    app.include_router(routes(model, None))
    assert json.loads(printed) == TestClient(app).post("/scout", json={"brief": BRIEF, "k": 3}).json()
    assert (tmp_path / "out.html").is_file()


def test_the_command_prints_for_people_and_guards_files(index, cli, tmp_path):
    shown = cli("scout", BRIEF, "--index", index.path).stdout
    assert re.search(r"Concepts.*without excavation.*Leads.*tracer gas.*Documents", shown, re.DOTALL)
    assert "web page" in cli("scout", BRIEF, "--out", tmp_path / "notes.docx", status=2).stderr
