// Documents of both languages that match the chosen terms, or that resemble one document.

import { get } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { panel } from "./panel.js";
import { marked, source } from "./sources.js";
import { change, watch } from "./state.js";
import { keyOf, languageLabel, model, termOf, tone } from "./terms.js";

const body = $("#documents .body");
const dates = document.querySelectorAll("#documents input");

export function setUpDocuments() {
  if (!model.documents) return $("#documents").remove();
  const update = panel(body, load, draw);
  for (const field of dates) {
    field.placeholder = t(field.name);
    field.addEventListener("change", () => change({ [field.name]: field.value.trim() }));
  }
  $("#unlike").addEventListener("click", () => change({ like: "" }));
  watch((state) => {
    const { q, like, since, until } = state;
    $("#documents-title").textContent = t(like ? "similarDocuments" : "documents");
    $("#unlike").hidden = !like;
    for (const field of dates) field.value = state[field.name];
    if (q.length) update({ q, like, since, until });
  });
}

function load({ q, like, since, until }, signal) {
  const { term: id, language: from } = termOf(like);
  const ask = async (to) => {
    const hits = await get(like ? "similar" : "matches", { ...(like ? { id, from } : { q }), to, since, until, k: 5 }, signal);
    return { language: to, results: hits.results };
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
      h("button", { class: "link", onclick: () => change({ like: keyOf({ term: id, language }) }) }, t("like")),
    ),
  );
}
