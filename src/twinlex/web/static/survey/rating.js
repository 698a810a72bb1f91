// A rater's way through the survey. Keys stand after the # of the address, which browsers never send or pass on.

import "./strings.js";

import { json, request } from "../shared/api.js";
import { $, fill, h, toast } from "../shared/dom.js";
import { setUpFrame } from "../shared/frame.js";
import { number, t } from "../shared/i18n.js";
import { ask } from "./question.js";

const stage = $("#rating");
const link = new URLSearchParams(location.hash.slice(1));
const invitation = link.get("invitation");
const remembered = `twinlex.rater.${invitation}`;

setUpFrame();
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
  const unanswered = questions.findIndex(({ chosen }) => chosen === null);
  let position = unanswered < 0 ? questions.length : unanswered;
  while (true) {
    const question = questions[position];
    const chosen = await (question ? ask(stage, question, position, questions.length) : thank(questions.length));
    if (!chosen) {
      position -= 1;
      continue;
    }
    question.chosen = chosen;
    try {
      await request(`survey/sheet/${position}`, { method: "PUT", key, body: { chosen } });
      position += 1;
    } catch (error) {
      toast(t("notSaved", error.message));
    }
  }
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
