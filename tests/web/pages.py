"""What the tests in the browser share."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def enter(page, text):
    page.locator("#entry[placeholder]").fill(text)  # It has one once the scripts are ready.
    page.keyboard.press("Enter")


def expect_blocks(page, *blocks):
    """Each block is terms that it holds, in their order, with a bar between them. It may hold other spellings too."""
    expect(page.locator(".block")).to_have_count(len(blocks))
    for place, terms in enumerate(blocks):
        expect(page.locator(".block").nth(place).locator(".pill span:first-child")).to_contain_text(terms.split("|"))


def settle(page):
    expect(page.locator("#map .point").first).to_be_attached()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
