"""The close-up of a term, decisions, and the model's notes."""

import re
from typing import get_args

from web.pages import button, enter, expect

from twinlex.boolean.blocks import NoteCode
from twinlex.lexicon.translations import Evidence
from twinlex.notes import WORDING
from twinlex.web.app import Service


def translate(page, text):
    page.locator("#term .own input").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#term li", has_text=text)).to_contain_text("accepted")


def click_twice_slowly(page, target, moved):
    """The second click comes when the rows have moved, as it does from a hand."""
    target.hover()
    page.mouse.down()
    page.mouse.up()
    moved()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_an_unknown_word_shows_its_sentences_and_takes_any_number_of_translations(workbench):
    page = workbench()
    enter(page, "quenchwheel")
    expect(page.locator("#term figure mark").first).to_have_text("quenchwheel")
    expect(page.get_by_label("From which language to which")).to_have_value("en")
    words = [f"Löschrad{letter}" for letter in "abcdef"]
    for word in words:
        translate(page, word)
    expect(page.locator("#term li .name")).to_have_text(words[::-1])
    expect(page.locator("#query code")).to_contain_text(words[-1])

    page.locator("#open-glossary").click()
    rows = page.locator("#decisions li")
    click_twice_slowly(page, rows.first.get_by_role("button"), lambda: expect(rows).to_have_count(5))
    page.reload()
    expect(page.locator("#decided")).to_have_text("5")


def test_a_double_click_rejects_one_translation(workbench):
    page = workbench("q=en:welding")
    rejected = page.locator("#term li.rejected .name")
    click_twice_slowly(page, button(page, "Reject Schweißen"), lambda: expect(rejected).to_have_count(1))
    page.reload()
    expect(rejected).to_have_text(["Schweißen"])


def test_a_word_of_both_languages_offers_its_other_reading(workbench):
    page = workbench()
    enter(page, "Gift")
    expect(page.locator("#notice")).to_contain_text("“Gift” is read as German, but is a word in English too.")
    button(page, "Read as English").click()
    expect(page.locator("#term li .name").first).to_have_text("Geschenk")
    page.goto(page.url.replace("en:Gift", "en:die"))
    expect(page.locator("#notice")).to_contain_text("“die” is read as English, but is a word in German too.")


def test_the_models_confidences_notes_and_spellings_in_german(host, visit, built):
    address = host(Service.open(built))
    page = visit(f"{address}/?q=Wärmetauscherr&q=qqqq&q=Getriebemotor", locale="de-DE")
    expect(page.locator("#term")).to_contain_text("„Getriebemotor“")
    expect(page.locator("#term")).to_contain_text("aus den Wortteilen zusammengesetzt")
    expect(page.locator("#notice")).to_contain_text("„Wärmetauscherr“ gelesen als Wärmetauscher.")
    expect(page.locator("#notice")).to_contain_text("Unbekannt und ausgelassen: qqqq.")
    expect(page.locator("#term .confidence").first).to_have_text(re.compile(r"\d+\s%"))
    expect(page.locator("#term")).to_contain_text("Ein Modell enthält keine Sätze")

    german = page.evaluate("import('./static/workbench/notes.js').then(notes => [notes.NOTES, notes.EVIDENCE])")
    assert german[1].keys() >= {kind.name.replace("_", " ") for kind in Evidence}
    for kind, english in WORDING.items():
        assert set(re.findall(r"{\w+}", german[0][kind])) <= set(re.findall(r"{\w+}", english))
    lacking = "codes => import('./static/shared/i18n.js').then(m => codes.filter(c => !m.hasString(`query.${c}`)))"
    assert page.evaluate(lacking, get_args(NoteCode)) == []

    page.goto(f"{address}/?q=Wrmtauschr")
    button(page.locator("#notice"), "Wärmetauscher").click()
    expect(page.locator("#term li").first).to_have_text("heat exchangerGlossar")
