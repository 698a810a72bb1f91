"""The pages in real Chromium, against `twinlex serve`."""

import re

import pytest
from web.pages import CLIPBOARD, button, enter, expect, expect_blocks
from web.sample import MARKUP, serving

from twinlex.glossary.decisions import Decisions

TOKEN = "0123456789abcdefghij"


@pytest.fixture
def server(model_folder, saved, survey):
    with serving("--model", model_folder, "--index", saved / "index", "--survey", survey.path) as running:
        yield running


def test_the_scouting_loop(visit, server, model_folder):
    page = visit(server.url, **CLIPBOARD)
    related, close_up, query = page.locator("#related"), page.locator("#term"), page.locator("#query code")

    # Type a word, and see both languages.
    expect(page.locator("#entry")).to_be_focused()
    page.keyboard.type("weldi")
    expect(page.locator("#completions li")).to_have_text([re.compile("welding")])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(related.locator(".first .name").first).to_have_text("Schweißen")
    expect(related.locator("ol.second")).to_contain_text("brazing")
    expect(page.locator("#map .point.first").first).to_be_visible()

    # Read.
    expect(close_up.locator("figure", has_text="🔥").locator("mark")).to_have_text("welding")
    close_up.locator("figure", has_text="🔥").click()
    expect(page.locator("#reader .body mark")).to_have_text("welding")
    expect(page.locator("#reader").get_by_role("link")).to_have_attribute("href", "https://example.org/weld")
    page.keyboard.press("Escape")
    page.wait_for_url("**/?q=en:welding")
    expect(page.locator("#documents div.first")).to_contain_text("Die gute Naht")

    button(page.locator("#documents li", has_text="Die gute Naht"), "More like this").click()
    expect(page.locator("#documents div.first")).not_to_contain_text("Die gute Naht")
    expect(page.locator("#documents div.second li").first).to_contain_text("Welding thin sheet")

    # Refine: by mouse, by keyboard, from the map.
    button(related, "Add Schweißen").click()
    expect(button(related, "Schweißen")).to_have_count(0)
    button(related, "bonding").focus()
    page.keyboard.press("-")
    expect(button(related, "bonding")).to_have_count(0)
    expect(related.locator(":focus")).to_have_count(1)
    expect(page.locator("#map .point", has_text="bonding")).to_have_count(0)
    dot = button(page.locator("#map"), "electrode, English")
    dot.locator("rect").click()
    before = dot.get_attribute("transform")
    button(page, "Zoom in").click()
    expect(dot).not_to_have_attribute("transform", before)
    expect(close_up.locator("h2")).to_have_text("electrode")
    button(close_up, "Add").click()
    with page.expect_request(re.compile(r"/api/suggest.*breadth=0\.6")):
        page.get_by_role("slider").press("ArrowRight")

    # Take the result away.
    expect_blocks(page, "welding|Schweißen", "electrode|Elektrode", "bonding")
    button(page, "Copy").click()
    expect(page.locator("#toast")).to_have_text("Query copied")
    assert page.evaluate("navigator.clipboard.readText()") == query.text_content()
    with page.expect_download() as download:
        page.get_by_role("link", name="Terms as CSV").click()
    assert "Schweißen,de,include,2000" in download.value.path().read_text("utf-8")

    # Correct the model.
    button(close_up, "Reject Elektrode").click()
    expect(close_up.locator("li.rejected")).to_contain_text("Elektrode")
    page.get_by_label("Add your own translation").fill("Stab")
    page.keyboard.press("Enter")
    expect(close_up.locator("li").first).to_have_text("Stabaccepted")
    decided = Decisions(model_folder).glossary(("de", "en"))
    assert (decided.pairs, decided.rejected) == ((("Stab", "electrode"),), (("Elektrode", "electrode"),))
    page.locator("#open-glossary").click()
    button(page, "Take back: Stab – electrode").click()
    expect(page.locator("#decisions li")).to_have_count(1)
    page.keyboard.press("Escape")

    # The address holds it all.
    page.reload()
    expect(page.locator(".chip")).to_have_text(["welding", "Schweißen", "electrode", "bonding"])
    expect(page.get_by_role("slider")).to_have_value("0.6")
    page.go_back()
    page.go_back()
    expect_blocks(page, "welding|Schweißen", "bonding")


def test_on_a_german_phone_in_the_dark_text_stays_text(visit, server):
    phone = {"viewport": {"width": 360, "height": 740}, "locale": "de-DE", "color_scheme": "dark", "has_touch": True}
    page = visit(f"{server.url}/?q=en:price&q={MARKUP}&q=en:brazing", **phone)
    expect(page.locator("#related h2")).to_have_text("Verwandte Begriffe")
    for place in ("#chips", "#term figure", "#documents", "#map", "#query"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    page.locator("#term figure").tap()
    expect(page.locator("#reader h2")).to_have_text(MARKUP)
    button(page.locator("#reader"), "Schließen").tap()
    assert page.locator(":is(main, dialog) img, a[href^=javascript]").count() == 0
    assert page.evaluate("window.hacked") is None
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 19, 24)")
    button(page, "Zwischen Hell und Dunkel wechseln").tap()
    button(page, "English").tap()
    expect(page.locator("#related h2")).to_have_text("Related terms")
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 245, 242)")

    page.goto(f"{server.url}/?q=qqqq")
    expect(page.locator("#notice")).to_contain_text("does not know “qqqq”")
    server.process.kill()
    enter(page, "pump")
    expect(page.locator("#related")).to_contain_text("The server does not answer")


def test_without_its_token_a_german_browser_is_told_so_and_can_enter_it(host, visit, service):
    address = host(service, TOKEN)
    page = visit(f"{address}/?q=en:pump", locale="de-DE")
    expect(page.locator("h1")).to_have_text("Diese Werkbank braucht ihr Token")
    page.get_by_label("Link oder Token").fill(TOKEN[::-1])
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Dieses Token ist falsch")
    page.get_by_label("Link oder Token").fill(f"{address}/?token={TOKEN}")
    page.keyboard.press("Enter")
    expect(page.locator("#related")).to_contain_text("Pumpe")

    page.context.clear_cookies()
    enter(page, "valve")
    expect(page.locator("#related")).to_contain_text("Der Server nimmt das Token dieser Seite nicht mehr an.")
