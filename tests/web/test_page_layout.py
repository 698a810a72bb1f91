"""Where things lie on the page, scrolled, at the sizes of laptops and phones."""

from web.pages import PHONE, button, expect, settle

SIZES = [(1024, 768), (1280, 800), (1366, 650), (1920, 1080), (360, 740)]
CARDS_OVER_CARDS = """() => {
    const cards = [...document.querySelectorAll("main .card")].filter(card => card.offsetParent);
    const found = new Set();
    for (let top = 0; top <= document.documentElement.scrollHeight; top += 60) {
        scrollTo(0, top);
        for (const one of cards) for (const other of cards) {
            const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
            if (one.id < other.id && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
                found.add(`${one.id} and ${other.id}`);
        }
    }
    return [cards.length, ...found];
}"""
CUT_TEXT = """() => [...document.querySelectorAll("body :not(svg *, .sentence *)")].filter(element => {
    const box = element.getBoundingClientRect();
    const clips = getComputedStyle(element).overflowX !== "visible" && element.scrollWidth > element.clientWidth + 1;
    return box.width > 1 && (clips || box.right > innerWidth || box.left < 0);
}).map(element => element.outerHTML.slice(0, 80))"""
BAD_LABELS = """() => {
    const frame = document.querySelector("#map .body").getBoundingClientRect();
    const labels = [...document.querySelectorAll("#map text")];
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
    return labels.filter(label => {
        const box = label.getBoundingClientRect();
        const shown = label.checkVisibility({visibilityProperty: true}) && box.left >= frame.left - 2
            && box.right <= frame.right + 2;
        return !shown || labels.some(other => other !== label && meet(box, other.getBoundingClientRect()));
    }).map(label => label.textContent);
}"""


def test_no_card_covers_another_and_every_dot_has_its_label(workbench):
    page = workbench("q=en:pump&q=de:Wärmetauscher&avoid=en:boiler&k=30")
    expect(page.locator("#documents li").first).to_be_visible()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        assert page.evaluate(CARDS_OVER_CARDS) == [5], (width, height)
        assert page.locator("#map text").count() > 30
        page.wait_for_function(f"() => ({BAD_LABELS})().length === 0")


def test_nothing_is_cut_on_a_german_phone(workbench):
    page = workbench("q=en:pump&q=de:Wärmetauscher&since=2015", locale="de-DE", **PHONE)
    settle(page)
    assert page.evaluate(CUT_TEXT) == []
    page.locator("#documents .source").first.tap()
    expect(page.locator("#reader p").first).to_be_visible()
    assert page.evaluate(CUT_TEXT) == []


def test_on_a_phone_the_close_up_takes_the_focus_and_obeys_escape_and_back(workbench):
    page = workbench("q=en:welding", **PHONE)
    sheet, brazing = page.locator("#term-sheet"), button(page.locator("#related"), "brazing")
    for close in (lambda: page.keyboard.press("Escape"), page.go_back, button(sheet, "Close").click):
        brazing.click()
        expect(sheet.locator("h2")).to_have_text("brazing")
        expect(sheet.locator(":focus")).to_have_count(1)
        close()
        expect(sheet).to_be_hidden()
        expect(brazing).to_be_focused()
        page.wait_for_url("**/?q=en:welding")
        expect(page.locator("#term h2")).to_have_text("welding")

    # A sentence opens its document over the sheet. Adding the term is one step for Back, without the sheet.
    brazing.click()
    expect(sheet.locator("h2")).to_have_text("brazing")
    sheet.locator("blockquote").first.click()
    expect(page.locator("#reader mark").first).to_have_text("brazing")
    page.go_back()
    expect(page.locator("#reader")).to_be_hidden()
    button(sheet, "Add").click()
    expect(page.locator(".chip")).to_have_count(2)
    expect(sheet).to_be_hidden()
    page.go_back()
    expect(page.locator(".chip")).to_have_count(1)
    expect(sheet).to_be_hidden()
