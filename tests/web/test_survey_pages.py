"""The survey in real Chromium, against `twinlex serve`."""

import pytest
from web.sample import MARKUP, serving

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def links(model_folder, survey):
    """The invitation and the results."""
    with serving("--model", model_folder, "--survey", survey.path) as running:
        yield running.links[1:]


def button(page, name):
    return page.get_by_role("button", name=name)


def at_task(page, number):
    expect(page.locator(".progress")).to_have_text(f"Task {number} of 10")


def joined(visit, invitation, name="", **options):
    page = visit(invitation, **options)
    page.get_by_role("textbox").fill(name)
    page.keyboard.press("Enter")
    at_task(page, 1)
    return page


def answer(page, survey, numbers, right):
    """By keyboard alone. A right rater finds each intruder, and takes the nearest term for the translation."""
    for number in numbers:
        at_task(page, number)
        shown = page.locator(".term").evaluate_all("all => all.map(one => [one.textContent, one.lang])")
        query, *options = map(tuple, shown)
        for task in survey.tasks:
            ranked = {rank: (one.text, one.language) for rank, one in zip(task.ranks, task.options, strict=True)}
            if (task.query.text, task.query.language) == query and set(ranked.values()) == set(options):
                rank = {"intruder": 0 if right else 1, "translation": 1 if right else None}[task.kind]
                page.keyboard.press("n" if rank is None else "1234567890x"[options.index(ranked[rank])])
                break
        page.keyboard.press("Enter")


def test_two_raters_answer_and_resume_and_the_organiser_excludes_one(visit, links, survey):
    invitation, results = links
    first, second = joined(visit, invitation, "first"), joined(visit, invitation, MARKUP)
    answer(first, survey, range(1, 5), right=True)
    answer(second, survey, range(1, 11), right=False)
    expect(second.locator("h1")).to_have_text("Thank you!")

    # The first rater comes back by the invitation, and then on a phone by the personal link.
    at_task(first, 5)
    first.goto("about:blank")
    first.goto(invitation)
    at_task(first, 5)
    phone = visit(first.get_by_label("Your personal link").input_value(), viewport={"width": 360, "height": 700})
    at_task(phone, 5)
    phone.keyboard.press("Backspace")
    expect(phone.locator("input:checked")).to_have_count(1)
    answer(phone, survey, range(4, 11), right=True)
    expect(phone.locator("h1")).to_have_text("Thank you!")

    first.goto(results.replace(survey.organiser, survey.invitation))
    expect(first.get_by_role("alert")).to_have_text("The results are for the organiser only.")
    second.goto(results)
    expect(second.locator("#coherence tbody th")).to_have_text(["model-alpha", "model-beta"])
    expect(second.locator("td b")).to_have_text(["0.50"] * 14)
    expect(second.locator("#coherence .agreement")).to_contain_text("0% of answers alike")
    raters = second.locator("#raters li")
    expect(raters).to_contain_text(["first10 / 10", f"{MARKUP}10 / 10"])
    button(raters.last, "Exclude").click()
    expect(second.locator("td b")).to_have_text(["1.00"] * 14)
    button(raters.last, "Count again").click()
    expect(second.locator("td b")).to_have_text(["0.50"] * 14)
    with second.expect_download() as download:
        button(second, "Answers as CSV").click()
    assert "model-beta" in download.value.path().read_text("utf-8")


def test_a_second_enter_or_click_answers_nothing(visit, links, survey):
    page = joined(visit, links[0])
    answer(page, survey, range(1, 8), right=False)
    at_task(page, 8)
    page.keyboard.press("Enter")
    page.get_by_label("None of these").click()
    button(page, "Next").click()
    at_task(page, 9)
    for control in (button(page, "Next"), page.get_by_label("None of these")):
        control.hover(force=True)
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    expect(page.locator("input:checked")).to_have_count(0)
    expect(button(page, "Next")).to_be_disabled()
    assert len(survey.ratings()) == 8


def test_a_tab_left_open_keeps_newer_answers_and_a_hung_save_is_told(visit, links, survey):
    stale = joined(visit, links[0])
    answer(newer := visit(stale.url), survey, range(1, 4), right=True)
    at_task(newer, 4)
    stored = survey.ratings()
    answer(stale, survey, [1], right=False)
    expect(stale.get_by_role("status")).to_contain_text("newer answer")
    at_task(stale, 4)
    assert survey.ratings() == stored

    stale.evaluate("() => { const real = AbortSignal.timeout; AbortSignal.timeout = (ms) => real(ms / 4); }")
    stale.route("**/sheet/*", lambda route: None, times=1)
    answer(stale, survey, [4], right=True)
    expect(stale.get_by_role("status")).to_have_text("Saving…")
    expect(stale.get_by_role("status")).to_contain_text("Not saved. The server does not answer.")
    stale.keyboard.press("Enter")
    at_task(stale, 5)
    assert len(survey.ratings()) == 4
