// The search box: the chosen terms as chips, a field that completes, and the breadth control.

import { get } from "../shared/api.js";
import { $, fill, h, isShortcut, toast } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { takeBrief } from "./brief.js";
import { choose, groupOf, groupsOf, remove } from "./choices.js";
import { lookCloser } from "./focus.js";
import { DEFAULTS, change, state, watch } from "./state.js";
import { keyOf, model, tag, termOf, tone } from "./terms.js";
import { enter, isBrief, lookUp, pieces } from "./typing.js";

const LONGEST_COMPLETED = 60;
const entry = $("#entry");
const slider = $("#breadth input");
let completions = [];
let active = -1;

export function setUpSearchBox() {
  entry.addEventListener("input", () => (fit(), complete()));
  entry.addEventListener("keydown", onKey);
  entry.addEventListener("blur", () => offer([]));
  $("#search").addEventListener("submit", (event) => {
    event.preventDefault();
    submit(completions[active]);
  });
  $("#clear").addEventListener("click", () => {
    change(DEFAULTS);
    write("");
  });
  $("#edit-brief").addEventListener("click", () => write(state.brief));
  slider.addEventListener("change", () => change({ breadth: slider.value }));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || !isShortcut(event)) return;
    event.preventDefault();
    entry.focus();
  });
  watch(draw);
  if (state.q.length === 0) entry.focus();
}

function draw({ q, avoid, brief, refined, breadth }) {
  const chips = (list) =>
    groupsOf(list).map(({ keys }) => keys.map((key, place) => chip(key, list === "avoid", place)));
  fill($("#chips"), chips("q"), chips("avoid"));
  entry.placeholder = q.length ? t("nextTerm") : t("firstTerm");
  $("#clear").hidden = q.length + avoid.length === 0 && !brief;
  $("#breadth").hidden = q.length === 0 || Boolean(brief && !refined);
  slider.value = breadth;
}

function chip(key, avoided, place) {
  const { term, language } = termOf(key);
  const label = { type: "button", lang: language, "aria-label": avoided ? t("avoidTerm", term) : null };
  return h(
    "li",
    { class: `chip ${avoided ? "avoided" : tone(language)}`, "data-joined": place > 0 ? t("or") : null },
    h("button", { ...label, onclick: () => lookCloser(key) }, avoided && icon("minus"), h("span", {}, term)),
    iconButton("cross", t("removeTerm", term), { onclick: () => (remove(key), state.q.length || entry.focus()) }),
  );
}

function write(text) {
  entry.value = text;
  entry.focus();
  fit();
}

/** A brief gets a line of its own, and as many more as it needs. */
function fit() {
  entry.classList.toggle("long", entry.value.length > 24 || entry.value.includes("\n"));
  $("#go").hidden = !entry.value;
  entry.style.height = "";
  if (entry.value) entry.style.height = `${entry.scrollHeight}px`;
}

const begun = () => (entry.value.length > LONGEST_COMPLETED ? "" : (pieces(entry.value).at(-1)?.text ?? ""));

async function complete() {
  const text = begun();
  offer(text ? completions : []); // The earlier offers stay in view, but none stays selected.
  const found = text ? await get("complete", { q: text, k: 8 }).catch(() => []) : [];
  if (text === begun() && document.activeElement === entry) offer(found);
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
        onmousedown: (event) => event.preventDefault(),
        onclick: () => submit(result),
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
  if (event.isComposing) return;
  if (step && completions.length) {
    event.preventDefault();
    const places = completions.length + 1; // The field itself is one of them.
    offer(completions, ((active + 1 + step + places) % places) - 1);
  } else if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    submit(completions[active]);
  } else if (event.key === "Escape") {
    offer([]);
  } else if (event.key === "Backspace" && !entry.value && !event.repeat) {
    remove(state.avoid.at(-1) ?? state.q.at(-1));
  }
}

function submit(completion) {
  const text = entry.value.trim();
  if (text.length > model.longest_brief) return toast(t("longBrief", number(text.length), number(model.longest_brief)));
  write("");
  offer([]);
  if (matchMedia("(pointer: coarse)").matches) entry.blur(); // The keyboard would cover the answer.
  enter(async () => {
    try {
      await (!completion && (await isBrief(text)) ? takeBrief(text) : takeTerms(pieces(text), completion));
    } catch (error) {
      if (!entry.value) write(text); // Nobody should have to type it again.
      throw error;
    }
  });
}

/** A completion stands for the last of them. */
async function takeTerms(typed, completion) {
  const terms = await Promise.all(typed.map((one) => (one === typed.at(-1) && completion) || lookUp(one.text)));
  let last;
  for (const [place, { avoided, alternative }] of typed.entries()) {
    const [key, beside] = [keyOf(terms[place]), alternative && last];
    last = { key, list: beside ? beside.list : avoided ? "avoid" : "q" };
    choose(key, last.list, beside ? groupOf(beside.key) : undefined);
  }
}
