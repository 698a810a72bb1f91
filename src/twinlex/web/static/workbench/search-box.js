// The search box: the chosen terms as chips, a field that completes, and the breadth control.

import { get } from "../shared/api.js";
import { $, fill, h, isShortcut } from "../shared/dom.js";
import { languageName, number, t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { DEFAULTS, add, avoid, change, remove, state, watch } from "./state.js";
import { keyOf, model, tag, termOf, tone } from "./terms.js";

const entry = $("#entry");
const slider = $("#breadth input");
let completions = [];
let active = -1;
let submitted = Promise.resolve();

export function setUpSearchBox() {
  entry.addEventListener("input", complete);
  entry.addEventListener("keydown", onKey);
  entry.addEventListener("blur", () => offer([]));
  $("#search").addEventListener("submit", (event) => {
    event.preventDefault();
    choose(completions[active]);
  });
  $("#clear").addEventListener("click", () => {
    change(DEFAULTS);
    entry.focus();
  });
  slider.addEventListener("change", () => change({ breadth: slider.value }));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || !isShortcut(event)) return;
    event.preventDefault();
    entry.focus();
  });
  watch(draw);
  if (state.q.length === 0) entry.focus();
}

function draw({ q, avoid, breadth }) {
  fill(
    $("#chips"),
    q.map((key) => chip(key, false)),
    avoid.map((key) => chip(key, true)),
  );
  entry.placeholder = q.length ? t("nextTerm") : t("firstTerm", ...model.languages.map(languageName));
  $("#clear").hidden = q.length + avoid.length === 0;
  $("#breadth").hidden = q.length === 0;
  slider.value = breadth;
}

function chip(key, avoided) {
  const { term, language } = termOf(key);
  const label = { type: "button", lang: language, "aria-label": avoided ? t("avoidTerm", term) : null };
  return h(
    "li",
    { class: `chip ${avoided ? "avoided" : tone(language)}` },
    h(
      "button",
      { ...label, onclick: () => change({ focus: key }, { minor: true }) },
      avoided && icon("minus"),
      h("span", {}, term),
    ),
    iconButton("cross", t("removeTerm", term), { onclick: () => (remove(key), entry.focus()) }),
  );
}

/** What was typed. A minus sign in front steers away. */
function typed() {
  const [, minus, text] = entry.value.trim().match(/^(-(?=\p{L}))?(.*)/su);
  return { text, put: minus ? avoid : add };
}

async function complete() {
  const { text } = typed();
  offer(text ? completions : []); // The earlier offers stay in view, but none stays selected.
  const found = text ? await get("complete", { q: text, k: 8 }).catch(() => []) : [];
  if (text === typed().text && document.activeElement === entry) offer(found);
}

function offer(found, selected = -1) {
  [completions, active] = [found, selected];
  const option = (result, place) =>
    h(
      "li",
      {
        id: `completion-${place}`,
        role: "option",
        "aria-selected": place === active,
        onmousedown: (event) => (event.preventDefault(), choose(result)),
      },
      tag(result.language),
      h("span", { lang: result.language }, result.term),
      result.count > 0 && h("span", { class: "count" }, number(result.count)),
    );
  fill($("#completions"), found.map(option));
  $("#completions").hidden = found.length === 0;
  entry.ariaExpanded = found.length > 0;
  entry.setAttribute("aria-activedescendant", active < 0 ? "" : `completion-${active}`);
}

function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && completions.length) {
    event.preventDefault();
    const places = completions.length + 1; // The field itself is one of them.
    offer(completions, ((active + 1 + step + places) % places) - 1);
  } else if (event.key === "Escape") {
    offer([]);
  } else if (event.key === "Backspace" && !entry.value && !event.repeat) {
    remove(state.avoid.at(-1) ?? state.q.at(-1));
  }
}

function choose(completion) {
  const { text, put } = typed();
  entry.value = "";
  offer([]);
  if (!completion && !text) return;
  // In turn, so that terms arrive in the order in which they were typed.
  submitted = submitted.then(async () =>
    put(keyOf(completion ?? (await get("term", { q: text }).catch(() => ({ term: text }))))),
  );
}
