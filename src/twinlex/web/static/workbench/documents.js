// Documents of both languages that match the chosen terms, or that resemble one document.

import { get } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { panel } from "./panel.js";
import { marked, source } from "./sources.js";
import { DEFAULTS, change, state, watch } from "./state.js";
import { keyOf, languageLabel, model, termOf, tone } from "./terms.js";

const MANY = "20";
const body = $("#documents .body");
const more = $("#more-documents");
const dates = document.querySelectorAll("#documents input");

export function setUpDocuments() {
  if (!model.documents) return $("#documents").remove();
  const update = panel(body, load, draw);
  for (const field of dates) {
    field.placeholder = t(field.name);
    field.addEventListener("change", () => change({ [field.name]: field.value.trim() }));
  }
  $("#unlike").addEventListener("click", () => change({ like: "" }));
  more.addEventListener("click", () => change({ hits: state.hits === MANY ? DEFAULTS.hits : MANY }, { minor: true }));
  watch(() => {
    const { q, like, since, until, hits } = state;
    $("#documents-title").textContent = t(like ? "similarDocuments" : "documents");
    $("#unlike").hidden = !like;
    more.textContent = t(hits === MANY ? "fewer" : "more");
    for (const field of dates) field.value = state[field.name];
    if (q.length) update({ q, like, since, until, hits });
  });
}

function load({ q, like, since, until, hits }, signal) {
  const { term: id, language: from } = termOf(like);
  const ask = async (to) => {
    const filters = { to, since, until, k: hits };
    const found = like ? get("similar", { id, from, ...filters }, signal) : get("matches", { q, ...filters }, signal);
    return { language: to, results: (await found).results };
  };
  return Promise.all(Object.keys(model.documents).map(ask));
}

function draw(columns) {
  const column = ({ language, results }) =>
    h(
      "div",
      { class: tone(language) },
      h("h3", {}, languageLabel(language)),
      results.length ? h("ol", {}, results.map(hit)) : h("p", { class: "muted" }, t("nothing")),
    );
  fill(body, columns.map(column));
  more.hidden = columns.every(({ results }) => results.length < DEFAULTS.hits);
}

function hit(found) {
  const { id, language, date, snippet, marks, matches } = found;
  const translations = matches.filter((match) => match.translated).map(({ query, term }) => `${query} → ${term}`);
  return h(
    "li",
    { class: "hit" },
    h("div", { lang: language }, source(found), date && h("span", { class: "count" }, date.slice(0, 10))),
    h("p", { lang: language }, marked(snippet, marks)),
    h(
      "div",
      {},
      h("span", { class: "muted via" }, translations.slice(0, 3).join(" · ")),
      id && h("button", { class: "link", onclick: () => change({ like: keyOf({ term: id, language }) }) }, t("like")),
    ),
  );
}
