// One task, answered by keyboard, mouse or finger.

import { fill, h, isShortcut } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";

const KEYS = "1234567890x";

/** Resolves to the positions of the chosen options, or to nothing if the rater goes back. */
export function ask(stage, { kind, query, options, chosen }, position, total) {
  const inputs = options.map((option, place) =>
    Object.assign(h("input", { type: kind === "intruder" ? "radio" : "checkbox", name: "option" }), {
      checked: chosen?.includes(place),
      // A synonym in the query's own language is no translation, and must not count as one.
      disabled: kind === "translation" && option.language === query.language,
    }),
  );
  const marked = () => inputs.flatMap((input, place) => (input.checked ? [place] : []));
  const back = h(
    "button",
    { type: "button", class: "button", disabled: position === 0 ? "" : null },
    h("kbd", {}, "⌫"),
    t("back"),
  );
  const next = h("button", { class: "button primary" });
  const updateNext = () => {
    const nothing = marked().length === 0;
    next.disabled = nothing && kind === "intruder";
    fill(next, t(nothing && kind === "translation" ? "none" : "next"), h("kbd", {}, "↵"));
  };
  const option = (term, place) =>
    h("label", { class: "choice" }, inputs[place], h("kbd", {}, KEYS[place]), termLabel(term));
  const heading = h("h1", { tabindex: -1 }, h("small", {}, t(kind)), " ", termLabel(query));
  const form = h(
    "form",
    { class: "card", onchange: updateNext },
    h(
      "div",
      { class: "progress" },
      h("span", { class: "meter", "--share": position / total }),
      h("span", { class: "count" }, t("progress", number(position + 1), number(total))),
    ),
    h("fieldset", {}, h("legend", {}, heading), options.map(option)),
    h("div", { class: "actions" }, back, h("span", { class: "muted" }, t(`${kind}Help`)), next),
  );
  updateNext();
  fill(stage, form);
  heading.focus();

  return new Promise((resolve) => {
    const onKey = (event) => {
      const onButton = event.key === "Enter" && event.target.matches("button");
      const control = { Enter: next, Backspace: back }[event.key] ?? inputs[KEYS.indexOf(event.key.toLowerCase())];
      if (!control || onButton || !isShortcut(event)) return;
      event.preventDefault();
      if (!event.repeat) control.click(); // A key held down must not answer task after task.
    };
    const finish = (answer) => {
      removeEventListener("keydown", onKey);
      form.inert = true;
      resolve(answer);
    };
    addEventListener("keydown", onKey);
    back.addEventListener("click", () => finish());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      finish(marked());
    });
  });
}

// Languages get no colour here: it would make the odd one out among the options look like the intruder.
const termLabel = ({ text, language }) => [
  h("span", { class: "term", lang: language }, text),
  " ",
  h("span", { class: "tag" }, language),
];
