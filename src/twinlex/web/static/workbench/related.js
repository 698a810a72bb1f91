// The suggestions of both languages side by side, and what the model has to say about the query.

import { get } from "../shared/api.js";
import { $, fill, h, isShortcut } from "../shared/dom.js";
import { decimal, number, t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";
import { lookCloser } from "./close-up.js";
import { revision, watchDecisions } from "./decisions.js";
import { localised } from "./notes.js";
import { panel } from "./panel.js";
import { DEFAULTS, add, avoid, change, focused, state, watch } from "./state.js";
import { keyOf, languageLabel, model, termOf, tone } from "./terms.js";

const MANY = "30";
const body = $("#related .body");

/** What the suggestions depend on. */
export function neighbourhood() {
  const { q, avoid, breadth, k } = state;
  return { asked: { q, avoid, breadth, k }, revision };
}

export function setUpRelated() {
  const update = panel(body, ({ asked }, signal) => get("suggest", asked, signal), draw);
  const refresh = () => state.q.length && update(neighbourhood());
  $("#more").addEventListener("click", () => change({ k: state.k === MANY ? DEFAULTS.k : MANY }, { minor: true }));
  body.addEventListener("keydown", onKey);
  watchDecisions(refresh);
  watch(({ q, k }) => {
    $("#more").textContent = t(k === MANY ? "fewer" : "more");
    $("#notice").hidden = q.length === 0;
    refresh();
    markFocused();
  });
}

function draw(answer, { asked }) {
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
  fill($("#notice"), notice(answer, asked.q));
  markFocused();
}

function row(result) {
  const { term, language, count, score } = result;
  const key = keyOf(result);
  return h(
    "li",
    { "data-term": key },
    h(
      "button",
      { class: "name", lang: language, title: t("similarity", term, decimal(score)), onclick: () => lookCloser(key) },
      term,
    ),
    count > 0 && h("span", { class: "count" }, number(count)),
    iconButton("plus", t("addTerm", term), { onclick: () => add(key) }),
    iconButton("minus", t("avoidTerm", term), { onclick: () => avoid(key) }),
  );
}

function notice({ results, note, did_you_mean: spellings = [] }, q) {
  const typed = q.map((key) => termOf(key).term).join(", ");
  const message = results.length === 0 ? t("unknown", typed) : note && localised(note);
  const correct = async (term) => change({ q: [keyOf(await get("term", { q: term }))], focus: "" });
  const correction = (term) => h("button", { class: "button", onclick: () => correct(term) }, term);
  return [
    message && h("span", {}, message),
    spellings.length > 0 && [h("span", {}, t("didYouMean")), spellings.map(correction)],
  ];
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
