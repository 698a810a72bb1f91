// The study's two tables, for the organiser.

import "./strings.js";

import { json, request } from "../shared/api.js";
import { $, fill, h, toast } from "../shared/dom.js";
import { setUpFrame } from "../shared/frame.js";
import { decimal, number, percent, t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";

const key = new URLSearchParams(location.hash.slice(1)).get("key");

setUpFrame();
addEventListener("hashchange", () => location.reload());
refresh();

async function refresh() {
  try {
    draw(await json("survey/results", { key }));
  } catch (error) {
    fill(
      $("#results"),
      h("p", { class: "card error", role: "alert" }, error.status === 403 ? t("organiserOnly") : error.message),
    );
  }
}

function draw({ title, tasks, invitation, notes, tables }) {
  $("#title").textContent = document.title = title || t("survey");
  fill(
    $("#results"),
    h(
      "div",
      { class: "actions" },
      h("h1", {}, t("results")),
      h("button", { class: "button", onclick: refresh }, t("refresh")),
      h("button", { class: "button primary", onclick: download }, icon("download"), t("answersCsv")),
    ),
    scores("coherence", tables.coherence, tables.agreement.intruder),
    scores("translationTable", tables.translation, tables.agreement.translation),
    raters(tables.raters, tasks, invitation),
    notes.map((note) => h("p", { class: "muted", lang: "en" }, note)),
  );
}

function scores(name, table, agreement) {
  const sizes = [...new Set(Object.values(table).flatMap(Object.keys))].sort((a, b) => a - b);
  const head = h(
    "tr",
    {},
    h("th", {}, t("model")),
    sizes.map((k) => h("th", {}, `k = ${k}`)),
  );
  const row = ([model, shares]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, model),
      sizes.map((k) => h("td", {}, share(shares[k]))),
    );
  return h(
    "section",
    { class: "card", id: name },
    h("h2", {}, t(name)),
    h("p", { class: "muted" }, `${t(`${name}Help`)} ${t("intervals")}`),
    sizes.length
      ? h(
          "div",
          { class: "scrolls" },
          h("table", {}, h("thead", {}, head), h("tbody", {}, Object.entries(table).map(row))),
        )
      : h("p", {}, t("noAnswers")),
    h("p", { class: "agreement" }, describe(agreement)),
  );
}

function share(found) {
  if (!found) return "–";
  const { value, low, high, n } = found;
  return [
    h("b", {}, decimal(value)),
    h("span", { class: "count" }, ` ${decimal(low)}–${decimal(high)}, n = ${number(n)}`),
    h("span", { class: "interval second", "--low": low, "--high": high, "--value": value }),
  ];
}

function describe(agreement) {
  if (!agreement) return t("noAgreement");
  const { observed, alpha, questions } = agreement;
  return t("agreement", percent(observed), alpha === null ? "–" : decimal(alpha), number(questions));
}

function raters(answered, tasks, invitation) {
  const link = new URL(`../survey#${new URLSearchParams({ invitation })}`, location.href).href;
  const rater = ([name, count]) =>
    h(
      "li",
      { class: "progress second" },
      h("span", {}, t("rater", name)),
      h("span", { class: "meter", "--share": count / tasks }),
      h("span", { class: "count" }, `${number(count)} / ${number(tasks)}`),
    );
  return h(
    "section",
    { class: "card", id: "raters" },
    h("h2", {}, t("raters")),
    h(
      "ul",
      {},
      Object.entries(answered)
        .sort(([a], [b]) => parseInt(a) - parseInt(b))
        .map(rater),
    ),
    h(
      "label",
      {},
      h("span", { class: "muted" }, t("ratersLink")),
      h("input", { class: "field", readonly: "", value: link, onfocus: ({ target }) => target.select() }),
    ),
  );
}

/** A plain link cannot carry the key. */
async function download() {
  try {
    const href = URL.createObjectURL(await (await request("survey/answers.csv", { key })).blob());
    h("a", { href, download: "answers.csv" }).click();
  } catch (error) {
    toast(error.message);
  }
}
