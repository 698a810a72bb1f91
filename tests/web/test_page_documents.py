"""Reading documents on the page, and handing in one's own."""

import re

from web.pages import button, enter, expect

from twinlex.glossary.decisions import Decisions
from twinlex.web.app import Service

NOTE = "The boiler of the new plant feeds its steam to a quenchwheel, and the pump keeps the water moving through it."
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "Prüfung <b>.txt"));
    dataTransfer.items.add(new File(["GIF89a"], "logo.gif"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def test_hits_page_to_the_end_and_open_whole(workbench):
    page = workbench("q=en:pump")
    english, seen = page.locator("#documents div.second"), []
    for shown in ("1–10 of 25", "11–20 of 25", "21–25 of 25"):
        expect(english.locator(".pager")).to_have_text(shown)
        seen += english.locator(".source").all_text_contents()
        button(english, "Next page").click(force=True)
    assert len(set(seen)) == 25

    english.locator(".hit p").first.click()
    reader = page.locator("#reader")
    expect(reader.locator("h2")).to_have_text(seen[20])
    expect(reader.locator(".body p")).to_have_count(3)
    expect(reader.locator("mark")).to_have_text(["pump", "Pump"])
    button(reader, "Next mark").click()
    expect(reader.locator("mark.current")).to_have_text("Pump")
    page.reload()
    expect(reader.locator("h2")).to_have_text(seen[20])
    page.keyboard.press("Escape")
    expect(english.locator(".pager")).to_have_text("21–25 of 25")
    enter(page, "valve")
    expect(english.locator(".pager")).to_have_text("1–10 of 25")

    enter(page, "-quenchwheel")
    button(page, "0 hits in your documents").click()
    expect(english.locator(".pager")).to_have_text("0 documents")
    button(page.locator("#chips"), "Remove quenchwheel").click()
    expect(english.locator(".pager")).to_have_text("1–10 of 25")


def test_the_period_says_what_it_hides_and_what_is_no_date(workbench):
    page = workbench("q=en:pump&k=many&breadth=7", locale="de-DE")
    english, problem = page.locator("#documents div.second"), page.locator("#date-problem")

    def write(label, text):
        page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")

    write("Ab Jahr", "1.1.2021")
    expect(english.locator(".undated")).to_have_text("Der Zeitraum blendet 3 Dokumente ohne Datum aus.")
    expect(english.locator(".pager")).to_have_text("2 Dokumente")
    write("Bis Jahr", "2020")
    expect(problem).to_contain_text("Der Zeitraum endet vor seinem Beginn")
    write("Bis Jahr", "30.2.2022")
    expect(problem).to_contain_text("„30.2.2022“ ist kein Datum")
    write("Bis Jahr", "2021")
    expect(problem).to_be_empty()
    expect(page.locator("main .error:not(:empty)")).to_have_count(0)


def test_dropped_files_are_built_from_and_the_page_goes_over_to_them(host, visit, model_folder, tmp_path):
    page = visit(f"{host(Service.open(model_folder, workspace=tmp_path / 'workspace'))}/?q=de:Kessel", locale="de-DE")
    library = page.locator("#library")
    expect(page.locator("#term")).to_contain_text("Ziehen Sie eigene Dokumente auf diese Seite")
    with page.expect_response("**/api/workspace/build"):
        page.evaluate(DROP, NOTE)
    expect(library).to_contain_text("Bis zu 500 MB je Datei")
    expect(library.locator("[aria-current]")).to_have_text("Lesen")
    button(library, "Abbrechen").click()
    button(library, "Jetzt aufbauen").click()
    expect(library).to_contain_text("Indexierte Dokumente: 1 Englisch.", timeout=120_000)
    expect(library).to_contain_text("1 übersprungen (anderes Format): logo.gif")
    expect(page.locator("#documents .hit mark")).to_have_text(["boiler"])

    page.once("dialog", lambda question: question.accept())
    button(library, "Alle entfernen").click()
    expect(page.locator("#documents")).to_be_hidden()


def test_the_terms_of_the_documents_are_decided_once(workbench, model_folder):
    page = workbench()

    def review():
        page.reload()
        button(page, "Your documents").click()
        button(page.locator("#own-terms"), "English").click()
        expect(page.locator("#own-terms li[class=second]").first).to_be_visible()

    review()
    pump, valve, wheel = (
        page.get_by_role("listitem", name=term, exact=True) for term in ("pump", "valve", "quenchwheel")
    )
    expect(pump.locator("mark")).to_have_text(re.compile("pump", re.IGNORECASE))
    expect(pump.get_by_role("textbox")).to_have_value("Pumpe")
    button(pump, "Accept pump").click()
    valve.get_by_role("textbox").fill("Armatur")
    page.keyboard.press("Enter")
    expect(valve.locator(".verdict")).to_have_text("ArmaturVentil")
    button(wheel, "quenchwheel is no term").click()
    expect(wheel).to_contain_text("no term")
    decided = Decisions(model_folder).glossary(("de", "en"))
    assert (decided.pairs, decided.rejected) == ((("Pumpe", "pump"), ("Armatur", "valve")), (("Ventil", "valve"),))

    review()
    expect(pump.or_(valve).or_(wheel)).to_have_count(0)
    page.get_by_label("Show decided ones").check()
    button(wheel, "Take back: quenchwheel").click()
    expect(wheel.get_by_role("textbox")).to_be_visible()
    page.get_by_label("Show decided ones").uncheck()
    expect(pump).to_have_count(0)
    expect(wheel).to_be_visible()
