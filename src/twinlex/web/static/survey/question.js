// One task, answered by keyboard, mouse or finger.

import { fill, h, isShortcut } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";

const KEYS = "1234567890x";
const NONE_KEY = "n";

/** Resolves to the positions of the chosen options, or to nothing if the rater goes back. */
export function ask(stage, { kind, query, options, chosen }, position, total) {
  const inputs = options.map((option, place) =>
    Object.assign(h("input", { type: kind === "intruder" ? "radio" : "checkbox", name: "option" }), {
      checked: chosen?.includes(place),
      // A synonym in the query's own language is no translation, and must not count as one.
      disabled: kind === "translation" && option.language === query.language,
    }),
  );
  // "None" is marked like any answer, so that a second Enter or click cannot answer a task that was never seen.
  const none = Object.assign(h("input", { type: "checkbox", name: "none" }), { checked: chosen?.length === 0 });
  const marked = () => inputs.flatMap((input, place) => (input.checked ? [place] : []));
  const back = h(
    "button",
    { type: "button", class: "button", disabled: position === 0 ? "" : null },
    h("kbd", {}, "⌫"),
    t("back"),
  );
  const next = h("button", { class: "button primary" }, t("next"), h("kbd", {}, "↵"));
  const update = (event) => {
    for (const input of event?.target === none ? inputs : event ? [none] : []) input.checked = false;
    next.disabled = marked().length === 0 && !none.checked;
  };
  const option = (term, place) =>
    h("label", { class: "choice" }, inputs[place], h("kbd", {}, KEYS[place]), termLabel(term));
  const heading = h("h1", { tabindex: -1 }, h("small", {}, t(kind)), " ", termLabel(query));
  const form = h(
    "form",
    { class: "card", onchange: update },
    h(
      "div",
      { class: "progress" },
      h("span", { class: "meter", "--share": position / total }),
      h("span", { class: "count" }, t("progress", number(position + 1), number(total))),
    ),
    h(
      "fieldset",
      {},
      h("legend", {}, heading),
      options.map(option),
      kind === "translation" && h("label", { class: "choice none" }, none, h("kbd", {}, NONE_KEY), t("none")),
    ),
    h("div", { class: "actions" }, back, h("span", { class: "muted" }, t(`${kind}Help`)), next),
  );
  update();
  fill(stage, form);
  heading.focus();

  return new Promise((resolve) => {
    const onKey = (event) => {
      const onButton = event.key === "Enter" && event.target.matches("button");
      const key = event.key.toLowerCase();
      const named = { enter: next, backspace: back, [NONE_KEY]: kind === "translation" && none };
      const control = named[key] ?? inputs[KEYS.indexOf(key)];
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
