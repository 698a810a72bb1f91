// Documents of both languages that match the chosen terms, that the query finds, or that resemble one document.

import { get, post } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";
import { ingredients, makeBlocks, plain } from "./blocks.js";
import { period } from "./dates.js";
import { panel } from "./panel.js";
import { opener } from "./reader.js";
import { marked, titleOf } from "./sources.js";
import { change, revision, state, watch } from "./state.js";
import { keyOf, languageLabel, model, termOf, tone } from "./terms.js";

const PAGE = 10;
/** The server pages no further. */
const MOST_RESULTS = 10_000;
const body = $("#documents .body");
const segments = document.querySelectorAll("#documents .segments button");
const fields = document.querySelectorAll("#documents input");

const pageOf = (language) => Number(state.page.map(termOf).find((one) => one.language === language)?.term ?? 0);

export function setUpDocuments() {
  const update = panel(body, load, draw);
  for (const field of fields) {
    field.placeholder = t(field.name);
    field.addEventListener("change", () => change({ [field.name]: field.value.trim() }));
  }
  $("#unlike").addEventListener("click", () => change({ like: "" }));
  for (const segment of segments) segment.addEventListener("click", () => change({ exact: segment.value }));
  watch(({ q, exact, like, page }) => {
    const { dates, wrong, problem = "" } = period();
    $("#documents").hidden = !model.documents || q.length === 0;
    $("#documents-title").textContent = t(like ? "similarDocuments" : "documents");
    $("#unlike").hidden = !like;
    $("#documents .segments").hidden = Boolean(like);
    for (const segment of segments) segment.ariaPressed = Boolean(segment.value) === Boolean(exact);
    $("#date-problem").textContent = problem;
    for (const field of fields) {
      if (field !== document.activeElement) field.value = state[field.name];
      field.ariaInvalid = field.name === wrong;
    }
    if (!$("#documents").hidden) update({ q, query: exact && ingredients(), like, dates, page, revision });
  });
}

async function load({ q, query, like, dates }, signal) {
  const { term: id, language: from } = termOf(like);
  const blocks = query && plain((await makeBlocks(query)).blocks);
  const find = (scope) => {
    if (like) return get("similar", { id, from, ...scope, total: true }, signal);
    return blocks ? post("hits", { blocks, ...scope }, signal) : get("matches", { q, ...scope, total: true }, signal);
  };
  const column = async (language) => {
    const offset = pageOf(language) * PAGE;
    return { ...(await find({ to: language, ...dates, k: PAGE, offset })), language, offset };
  };
  return Promise.all(model.languages.map(column));
}

function draw(columns) {
  const column = (found) =>
    h(
      "div",
      { class: tone(found.language) },
      h("h3", {}, languageLabel(found.language), pager(found)),
      found.undated > 0 && h("p", { class: "muted undated" }, t("undated", found.undated)),
      found.results.length ? h("ol", {}, found.results.map(hit)) : h("p", { class: "muted" }, t("nothing")),
    );
  fill(body, columns.map(column));
}

function pager({ language, offset, total, results }) {
  const turn = (name, step, possible) => {
    const others = state.page.filter((one) => termOf(one).language !== language);
    const page = [...others, keyOf({ term: offset / PAGE + step, language })];
    const onclick = () => possible && change({ page }, { minor: true });
    return iconButton(name, t(name), {
      "aria-disabled": !possible,
      "data-key": `${name} ${language}`,
      "data-repeats": "",
      onclick,
    });
  };
  if (offset === 0 && total <= PAGE) return h("span", { class: "pager" }, t("documentCount", total));
  return h(
    "span",
    { class: "pager" },
    results.length > 0 && t("range", number(offset + 1), number(offset + results.length), number(total)),
    turn("previous", -1, offset > 0),
    turn("next", 1, offset + PAGE < Math.min(total, MOST_RESULTS)),
  );
}

function hit(found) {
  const { id, language, date, snippet, marks, matches } = found;
  const translations = matches.filter((match) => match.translated).map(({ query, term }) => `${query} → ${term}`);
  return h(
    "li",
    { class: "hit opens" },
    h(
      "div",
      { lang: language },
      opener(found, titleOf(found)),
      date && h("span", { class: "count" }, date.slice(0, 10)),
    ),
    h("p", { lang: language }, marked(snippet, marks)),
    h(
      "div",
      {},
      h("span", { class: "muted via" }, translations.slice(0, 3).join(" · ")),
      h("button", { class: "link", onclick: () => like(keyOf({ term: id, language })) }, t("like")),
    ),
  );
}

function like(key) {
  change({ like: key });
  $("#documents header").scrollIntoView({ block: "nearest" });
}
