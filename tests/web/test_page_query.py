"""From what is typed to the query that is copied."""

import re

from web.pages import CLIPBOARD, button, enter, expect, expect_blocks

from twinlex.web.app import Service


def pill(page, term):
    return page.locator(".pill", has=page.get_by_text(term, exact=True))


def test_typed_lists_are_cut_into_terms_and_nothing_is_cut_off(workbench):
    page = workbench(locale="de-DE")
    cut = "texts => import('./static/workbench/typing.js').then(typing => texts.map(typing.pieces))"
    lists = {
        "pump -boiler": ["pump", "-boiler"],
        "pump, valve;-steam boiler": ["pump", "valve", "-steam boiler"],
        "1,3-butadiene,x-ray": ["1,3-butadiene", "x-ray"],
        "Wärmeerzeugung und -speicherung": ["Wärmeerzeugung und -speicherung"],
        '"nuts, bolts" -„cold, wet“': ["nuts, bolts", "-cold, wet"],
        '(pump OR "OR gate") AND NOT (boiler ODER Kessel)': ["pump", "|OR gate", "-boiler", "|Kessel"],
        "-40 °C, ?": ["-40 °C"],
    }
    for pieces, expected in zip(page.evaluate(cut, list(lists)), lists.values(), strict=True):
        assert ["|" * one["alternative"] + "-" * one["avoided"] + one["text"] for one in pieces] == expected

    for text, reason in (("x" * 191, "höchstens 190 Zeichen"), ("Dampf " * 2000, "11.999 Zeichen")):
        enter(page, text)
        expect(page.locator("#toast")).to_contain_text(reason)
        expect(page.locator("#entry")).to_have_value(text.strip() if len(text) < 200 else text)
    enter(page, "pump OR valv* NOT boiler OR burner")
    expect_blocks(page, "pump|valv*", "boiler|burner")


def test_a_brief_becomes_concepts_and_leads(host, visit, model_folder):
    page = visit(host(Service.open(model_folder)))
    brief = "We want a pump that keeps running for years, whatever the operators may do to it at night. " * 3
    enter(page, f"{brief}It should work without a boiler.")
    expect(page.locator("#brief blockquote")).to_contain_text("without a boiler.")
    expect(page.locator("#concepts [aria-pressed=true]").first).to_contain_text("pump")
    page.locator("#concepts .excluded", has_text="boiler").click()
    expect(page.locator(".block.excluded")).to_contain_text("boiler")
    add = page.locator("#related .plus").first
    for pressed in ("true", "false"):
        add.click()
        expect(add).to_have_attribute("aria-pressed", pressed)
    with page.expect_request("**/api/suggest?q=en%3Apump*"):
        button(page, "For the terms").click()


def test_a_lead_has_its_years_and_a_sentence_that_opens_its_document(workbench):
    page = workbench("q=en:pump&k=30")
    valve = page.locator("#related li[data-term='en:valve']")
    expect(valve.get_by_role("img")).to_have_accessible_name(re.compile("Documents by year: 2010: 2, 2011: 2"))
    valve.locator(".sentence").click()
    expect(page.locator("#reader mark")).to_have_text(["valve"])


def test_blocks_hold_both_languages_and_can_be_edited(workbench):
    page = workbench(viewport={"width": 1440, "height": 1000})
    enter(page, "pump, Wärmetauscher -boiler")
    expect_blocks(page, "pump|Pumpe", "Wärmetauscher|heat exchanger", "boiler")
    expect(page.locator(".block h3")).to_have_text(["One of25 hits", "And one of2 hits", "Not1 hit"])
    expect(pill(page, "pump").locator(".count")).to_have_text("25")

    button(page.locator("#related"), "valve").drag_to(page.locator(".block").nth(1))
    expect_blocks(page, "pump|Pumpe", "Wärmetauscher|valve|heat exchanger", "boiler")
    expect(page.locator("#query-hits")).to_have_text("25 hits in your documents")
    button(pill(page, "Pumpe"), "Remove Pumpe").click()
    pill(page, "heat exchanger").get_by_role("button").first.press("Enter")
    page.get_by_role("menuitem", name="To: Not boiler").press("Enter")
    page.get_by_label("Add a term to pump").fill("quenchwheel")
    page.keyboard.press("Enter")
    edited = "pump|quenchwheel", "Wärmetauscher|valve", "boiler|heat exchanger"
    expect_blocks(page, *edited)

    page.get_by_label("Database").select_option("scopus")
    expect(page.locator("#query code")).to_contain_text("AND NOT TITLE-ABS-KEY(")
    page.reload()
    expect_blocks(page, *edited)
    expect(pill(page, "Pumpe")).to_have_count(0)
    expect(pill(page, "heat exchanger")).to_have_count(1)
    expect(page.locator("#query code")).to_contain_text("AND NOT TITLE-ABS-KEY(")
    button(page, "Undo edits").click()
    expect(pill(page, "Pumpe")).to_be_visible()

    # A decision changes the query at once.
    button(page.locator("#chips"), "pump").click()
    button(page.locator("#term"), "Reject Pumpe").click()
    expect(pill(page, "Pumpe")).to_have_count(0)


def test_leads_gather_in_one_block_and_a_double_click_adds_one(workbench):
    page = workbench("q=en:welding")
    related = page.locator("#related")
    for lead in ("brazing", "riveting"):
        add = button(related, f"Add {lead}")
        add.hover()
        page.mouse.down()
        page.mouse.up()
        expect(add).to_have_count(0)  # Another row is under the pointer now.
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    button(related, "Add Schweißen").click()
    expect_blocks(page, "welding|Schweißen", "brazing|riveting")
    expect(page.locator(".chip")).to_have_count(4)


def test_copy_is_near_and_never_takes_the_previous_query(workbench):
    page = workbench("q=en:welding", **CLIPBOARD)
    expect(page.locator("#query code")).to_contain_text("welding")
    held = []
    page.route("**/api/term?q=flux", lambda route: held.append(route))
    with page.expect_request("**/api/term?q=flux"):
        enter(page, "flux")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(button(page, "Copy query")).to_be_focused()
    page.keyboard.press("Enter")
    held[0].continue_()
    expect(page.locator("#toast")).to_have_text("Query copied")
    assert "Flussmittel" in page.evaluate("navigator.clipboard.readText()")
    assert page.locator("#related .body button:not([tabindex='-1'])").count() == 1
