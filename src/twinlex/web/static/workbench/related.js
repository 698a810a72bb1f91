// The leads of both languages side by side, grouped by how they stand to the question.

import { $, fill, h, isShortcut } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";
import { draggable } from "./block-editor.js";
import { addLead } from "./blocks.js";
import { avoid, remove } from "./choices.js";
import { lookCloser } from "./focus.js";
import { forBrief, leads, neighbourhood } from "./leads.js";
import { panel } from "./panel.js";
import { read } from "./reader.js";
import { around } from "./sources.js";
import { DEFAULTS, change, focused, state, watch } from "./state.js";
import { keyOf, languageLabel, model, tone } from "./terms.js";
import { trend, yearsOf } from "./trend.js";

const MANY = "30";
const RELATIONS = ["same", "narrower", "broader", "related"];
const body = $("#related .body");
const segments = document.querySelectorAll("#related .segments button");

export function setUpRelated() {
  const update = panel(body, leads, draw);
  $("#more").addEventListener("click", () => change({ k: state.k === MANY ? DEFAULTS.k : MANY }, { minor: true }));
  for (const segment of segments) segment.addEventListener("click", () => change({ refined: segment.value }));
  $("#rising input").addEventListener("change", ({ target }) => change({ rising: target.checked ? "1" : "" }));
  body.addEventListener("keydown", onKey);
  body.addEventListener("focusin", ({ target }) => rove(target.closest("li")));
  watch(({ k, q, brief, rising }) => {
    $("#rising").hidden = !model.documents || forBrief();
    $("#rising input").checked = Boolean(rising);
    $("#more").textContent = t(k === MANY ? "fewer" : "more");
    $("#related-title").textContent = t(brief ? "leads" : "related");
    $("#related .segments").hidden = !brief || q.length === 0;
    for (const segment of segments) segment.ariaPressed = Boolean(segment.value) !== forBrief();
    if (neighbourhood()) update(neighbourhood());
    markRows();
  });
}

function draw({ results }) {
  const years = yearsOf(results);
  const byRelation = Map.groupBy(results, ({ relation }) => relation ?? "related");
  const heading = (language) =>
    h(
      "h3",
      { class: tone(language) },
      languageLabel(language),
      results.some(({ count }) => count) && h("span", {}, t("count")),
    );
  const group = (relation) => [
    byRelation.size > 1 && h("h4", {}, t(`relation.${relation}`)),
    model.languages.map((language) => {
      const ours = byRelation.get(relation).filter((result) => result.language === language);
      return h(
        "ol",
        { class: `terms ${tone(language)}` },
        ours.map((result) => row(result, years)),
      );
    }),
  ];
  const groups = RELATIONS.filter((relation) => byRelation.has(relation)).map(group);
  fill(body, model.languages.map(heading), groups.length ? groups : h("p", { class: "muted" }, t("nothing")));
  if (!body.contains(document.activeElement)) rove(body.querySelector("li"));
  markRows();
}

function row(result, years) {
  const { term, language, count, relation, example } = result;
  const key = keyOf(result);
  const toggle = (list, choose) => () => (state[list].includes(key) ? remove(key) : choose(key, relation));
  const sentence = example && { class: "sentence", lang: language, title: example.sentence };
  return h(
    "li",
    { "data-term": key, ...draggable({ term, language }) },
    h("button", { class: "name", lang: language, tabindex: -1, onclick: () => lookCloser(key) }, term),
    h(
      "span",
      { class: "figures" },
      trend(result.years, years),
      count > 0 && h("span", { class: "count" }, number(count)),
    ),
    iconButton("plus", t("addTerm", term), { tabindex: -1, onclick: toggle("q", addLead) }),
    iconButton("minus", t("avoidTerm", term), { tabindex: -1, onclick: toggle("avoid", avoid) }),
    example &&
      h(
        "button",
        { ...sentence, tabindex: -1, onclick: () => read({ id: example.id, language }, key) },
        h("span", {}, around(example.sentence, term)),
      ),
  );
}

/** The list is one stop for the Tab key. The arrow keys move within it. */
function rove(item) {
  for (const name of body.querySelectorAll(".name")) name.tabIndex = item?.contains(name) ? 0 : -1;
}

function markRows() {
  for (const item of body.querySelectorAll("li")) {
    const key = item.dataset.term;
    item.classList.toggle("focused", key === focused());
    item.querySelector(".plus").ariaPressed = state.q.includes(key);
    item.querySelector(".minus").ariaPressed = state.avoid.includes(key);
  }
}

function onKey(event) {
  const item = event.target.closest("li");
  if (!item || !isShortcut(event)) return;
  const [first, second] = ["first", "second"].map((side) => [...body.querySelectorAll(`ol.${side} li`)]);
  const [ours, theirs] = first.includes(item) ? [first, second] : [second, first];
  const go = (target) => target?.querySelector(".name").focus();
  const distance = (other) => Math.abs(other.offsetTop - item.offsetTop);
  const across = () => go(theirs.toSorted((a, b) => distance(a) - distance(b))[0]);
  const press = (selector) => () => event.repeat || item.querySelector(selector)?.click();
  const action = {
    ArrowDown: () => go(ours[ours.indexOf(item) + 1]),
    ArrowUp: () => go(ours[ours.indexOf(item) - 1]),
    ArrowLeft: across,
    ArrowRight: across,
    "+": press(".plus"),
    "-": press(".minus"),
    o: press(".sentence"),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
