// The study's two tables, for the organiser.

import "./strings.js";

import { json, request } from "../shared/api.js";
import { $, fill, h, toast } from "../shared/dom.js";
import { setUpFrame } from "../shared/frame.js";
import { decimal, number, percent, t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { linkField } from "./link.js";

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

function draw({ title, tasks, unasked, invitation, notes, tables, raters }) {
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
    scores("translationTable", tables.translation, tables.agreement.translation, unasked && t("unasked", number(unasked))),
    participants(raters, tasks, invitation),
    notes.map((note) => h("p", { class: "muted", lang: "en" }, note)),
  );
}

function scores(name, table, agreement, remark) {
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
    remark && h("p", { class: "muted" }, remark),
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

function participants(raters, tasks, invitation) {
  const row = ({ number: id, name, answered, excluded }) =>
    h(
      "li",
      { class: `progress second ${excluded ? "excluded" : ""}` },
      h("span", {}, t("rater", name ? `${id}: ${name}` : id)),
      h("span", { class: "meter", "--share": answered / tasks }),
      h("span", { class: "count" }, `${number(answered)} / ${number(tasks)}`),
      h(
        "button",
        { class: "button", "data-key": id, onclick: ({ detail }) => detail < 2 && exclude(id, !excluded) },
        t(excluded ? "include" : "exclude"),
      ),
    );
  return h(
    "section",
    { class: "card", id: "raters" },
    h("h2", {}, t("raters")),
    h("p", { class: "muted" }, t("ratersHelp")),
    h("ul", {}, raters.map(row)),
    linkField(t("ratersLink"), `../survey#${new URLSearchParams({ invitation })}`),
  );
}

async function exclude(id, excluded) {
  try {
    await request(`survey/results/raters/${id}`, { method: "PUT", key, body: { excluded } });
    await refresh();
  } catch (error) {
    toast(error.message);
  }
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
