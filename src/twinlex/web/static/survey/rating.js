// A rater's way through the survey. Keys stand after the # of the address, which browsers never send or pass on.

import "./strings.js";

import { json, request } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { setUpFrame } from "../shared/frame.js";
import { number, t } from "../shared/i18n.js";
import { linkField } from "./link.js";
import { ask } from "./question.js";

const SECONDS_TO_SAVE = 10;
const SECONDS_UNTIL_SLOW = 0.7;

const stage = $("#rating");
const notice = $("#notice");
const link = new URLSearchParams(location.hash.slice(1));
const invitation = link.get("invitation");
const remembered = `twinlex.rater.${invitation}`;

setUpFrame();
ignoreDoubleClicks();
addEventListener("hashchange", () => location.reload());
begin(link.get("rater") ?? localStorage.getItem(remembered));

async function begin(key) {
  try {
    await rate(key ?? (await join()));
  } catch (error) {
    fill(
      stage,
      h("p", { class: "card error", role: "alert" }, error.status === 403 ? t("invalidLink") : error.message),
    );
  }
}

/** The first click may have brought the next page, and the second was not meant for that. */
function ignoreDoubleClicks() {
  let clicked;
  const onClick = (event) => {
    if (event.detail === 1) clicked = event.target;
    if (event.detail < 2 || clicked?.isConnected) return;
    event.preventDefault();
    event.stopPropagation();
  };
  stage.addEventListener("click", onClick, { capture: true });
}

/** Resolves to the new rater's key. */
async function join() {
  const { title, tasks } = await json("survey", { key: invitation });
  const name = h("input", { class: "field", type: "text", maxlength: 80, autocomplete: "off" });
  const form = h(
    "form",
    { class: "card" },
    h("h1", {}, title || t("survey")),
    h("p", {}, t("invitation", number(tasks))),
    h("p", {}, t("resume")),
    h("label", {}, h("span", { class: "muted" }, t("name")), name),
    h("button", { class: "button primary" }, t("start")),
  );
  fill(stage, form);
  name.focus();
  await new Promise((resolve) => form.addEventListener("submit", (event) => resolve(event.preventDefault())));
  const { key } = await json("survey/raters", { method: "POST", key: invitation, body: { name: name.value } });
  localStorage.setItem(remembered, key);
  return key;
}

async function rate(key) {
  const { title, questions } = await json("survey/sheet", { key });
  link.set("rater", key);
  history.replaceState(null, "", `#${link}`);
  $("#title").textContent = document.title = title || t("survey");
  fill($("#personal"), linkField(t("personalLink"), `#${new URLSearchParams({ rater: key })}`));
  const unanswered = questions.findIndex(({ chosen }) => chosen === null);
  let position = unanswered < 0 ? questions.length : unanswered;
  let unsaved;
  while (true) {
    const question = questions[position];
    const shown = { ...question, chosen: unsaved ?? question?.chosen };
    const chosen = await (question ? ask(stage, shown, position, questions.length) : thank(questions.length));
    unsaved = undefined;
    tell();
    if (!chosen) {
      position -= 1;
      continue;
    }
    try {
      await save(key, position, { chosen, replaces: question.chosen });
      question.chosen = chosen;
      position += 1;
    } catch (error) {
      tell(error.status === 409 ? t("answeredElsewhere") : t("notSaved", error.status ? error.message : t("noReply")));
      if (error.status === 409) return rate(key);
      unsaved = chosen;
    }
  }
}

async function save(key, position, body) {
  const slow = setTimeout(() => tell(t("saving")), SECONDS_UNTIL_SLOW * 1000);
  const signal = AbortSignal.timeout(SECONDS_TO_SAVE * 1000);
  try {
    await request(`survey/sheet/${position}`, { method: "PUT", key, body, signal });
  } finally {
    clearTimeout(slow);
    tell();
  }
}

/** A message that stays until the rater acts again. */
function tell(message = "") {
  notice.textContent = message;
}

/** Resolves if the rater goes back to change an answer. */
function thank(total) {
  const startAnew = () => {
    localStorage.removeItem(remembered);
    location.hash = new URLSearchParams({ invitation });
  };
  return new Promise((resolve) =>
    fill(
      stage,
      h(
        "section",
        { class: "card", role: "status" },
        h("h1", {}, t("thanks")),
        h("p", {}, t("finished", number(total))),
        h(
          "div",
          { class: "actions" },
          h("button", { class: "link", onclick: () => resolve() }, t("back")),
          invitation && h("button", { class: "link", onclick: startAnew }, t("anotherRater")),
        ),
      ),
    ),
  );
}
