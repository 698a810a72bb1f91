// The suggestions of both languages side by side, and what the model has to say about the query.

import { get } from "../shared/api.js";
import { $, fill, h, isShortcut } from "../shared/dom.js";
import { decimal, number, t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";
import { lookCloser } from "./close-up.js";
import { panel } from "./panel.js";
import { DEFAULTS, add, avoid, change, focused, replace, state, watch } from "./state.js";
import { keyOf, languageLabel, model, termOf, tone } from "./terms.js";

const MANY = "30";
const body = $("#related .body");

export function setUpRelated() {
  const update = panel(body, (wanted, signal) => get("suggest", wanted, signal), draw);
  $("#more").addEventListener("click", () => change({ k: state.k === MANY ? DEFAULTS.k : MANY }, { minor: true }));
  body.addEventListener("keydown", onKey);
  watch(({ q, avoid, breadth, k }) => {
    $("#more").textContent = t(k === MANY ? "fewer" : "more");
    $("#notice").hidden = q.length === 0;
    if (q.length) update({ q, avoid, breadth, k });
    markFocused();
  });
}

function draw(answer, { q }) {
  const column = (language) => {
    const results = answer.results.filter((result) => result.language === language);
    return h(
      "div",
      { class: tone(language) },
      h("h3", {}, languageLabel(language), results.some((result) => result.count) && h("span", {}, t("count"))),
      results.length ? h("ol", { class: "terms" }, results.map(row)) : h("p", { class: "muted" }, t("nothing")),
    );
  };
  fill(body, model.languages.map(column));
  fill($("#notice"), notice(answer, q));
  markFocused();
}

function row(result) {
  const { term, language, count, score } = result;
  const key = keyOf(result);
  return h(
    "li",
    { "data-term": key },
    h("button", { class: "name", lang: language, title: t("similarity", term, decimal(score)), onclick: () => lookCloser(key) }, term),
    count > 0 && h("span", { class: "count" }, number(count)),
    iconButton("plus", t("addTerm", term), { onclick: () => add(key) }),
    iconButton("minus", t("avoidTerm", term), { onclick: () => avoid(key) }),
  );
}

function notice({ results, note, inferred, did_you_mean: spellings = [] }, q) {
  const typed = q.map((key) => termOf(key).term).join(", ");
  const message = results.length === 0 ? t("unknown", typed) : (note ?? (inferred && t("inferred")));
  // A term that the model does not know has no language.
  const misspelled = q.findLast((key) => !termOf(key).language) ?? q.at(-1);
  const correction = (term) =>
    h("button", { class: "button", onclick: async () => replace(misspelled, keyOf(await get("term", { q: term }))) }, term);
  return [message && h("span", {}, message), spellings.length > 0 && [h("span", {}, t("didYouMean")), spellings.map(correction)]];
}

function markFocused() {
  for (const item of body.querySelectorAll("li")) item.classList.toggle("focused", item.dataset.term === focused());
}

function onKey(event) {
  const item = event.target.closest("li");
  if (!item || !isShortcut(event)) return;
  const place = [...item.parentNode.children].indexOf(item);
  const across = () => [...body.querySelectorAll("ol")].find((list) => list !== item.parentNode)?.children[place];
  const go = (target) => target?.querySelector(".name").focus();
  const action = {
    ArrowDown: () => go(item.nextElementSibling),
    ArrowUp: () => go(item.previousElementSibling),
    ArrowLeft: () => go(across()),
    ArrowRight: () => go(across()),
    "+": () => add(item.dataset.term),
    "-": () => avoid(item.dataset.term),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
