// The terms of the user's own documents, to accept, correct or reject. A decided one is not asked again.

import { get, request } from "../shared/api.js";
import { $, fill, h, toast } from "../shared/dom.js";
import { languageName, percent, t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";
import { add } from "./choices.js";
import { decide, decidedFor } from "./decisions.js";
import { panel } from "./panel.js";
import { read } from "./reader.js";
import { around } from "./sources.js";
import { alike, keyOf, languageLabel, model, otherLanguage, tone } from "./terms.js";
import { checkedTerm } from "./typing.js";

const [STEP, MOST] = [25, 1000];
/** A less sure translation is offered, but not filled in. */
const LIKELY = 0.5;
const list = $("#own-terms ol");
const withDecided = $("#own-terms [type=checkbox]");
const load = ({ k, decided }, signal) => get("terms", { k, accepted: decided, rejected: decided }, signal);
const update = panel(list, load, draw);
let [language, k, visit] = [null, STEP, 0];

export function setUpOwnTerms() {
  withDecided.addEventListener("change", showOwnTerms);
  $("#more-terms").addEventListener("click", () => ((k = Math.min(k + STEP, MOST)), showOwnTerms()));
}

export function showOwnTerms() {
  const languages = model.languages.filter((one) => model.documents[one]);
  if (!languages.includes(language)) [language] = languages;
  const segment = (one) =>
    h(
      "button",
      { "aria-pressed": one === language, onclick: () => ((language = one), (k = STEP), showOwnTerms()) },
      languageLabel(one),
    );
  fill($("#own-terms .segments"), languages.map(segment));
  if (!list.querySelector("li")) fill(list, h("p", { class: "muted" }, t("findingTerms")));
  update({ k, decided: withDecided.checked, visit: visit++ });
}

function draw(terms) {
  const ours = terms.filter((term) => term.language === language);
  fill(list, ours.length ? ours.map(row) : h("p", { class: "muted" }, t("noOwnTerms")));
  $("#more-terms").hidden = ours.length < k || k >= MOST;
}

function row(found) {
  const { term, language, count, documents, forms, example } = found;
  const verdict = h("div", { class: `verdict ${tone(otherLanguage(language))}` });
  const search = () => ($("#library").close(), add(keyOf(found)));
  const show = (accepted, replaced) =>
    fill(verdict, accepted === undefined ? question(found, show) : answer(found, accepted, replaced, show));
  show(found.accepted);
  return h(
    "li",
    { class: tone(language), "aria-label": term },
    h(
      "div",
      {},
      h("button", { class: "name", lang: language, title: forms.join(", "), onclick: search }, term),
      h("span", { class: "count" }, t("timesIn", count, t("documentCount", documents))),
      h(
        "button",
        {
          class: "sentence",
          lang: language,
          title: example.id,
          onclick: () => read({ id: example.id, language }, keyOf(found)),
        },
        h("span", {}, around(example.sentence, term, 70)),
      ),
    ),
    verdict,
  );
}

const pairOf = ({ term, language }, translation) => ({ [language]: term, [otherLanguage(language)]: translation });

const judge = ({ term, language }, accepted) => request("terms", { method: "PUT", body: { term, language, accepted } });

const reporting = (action) => (event) => {
  event.preventDefault();
  action().catch((error) => toast(error.message));
};

/** The best translation stands in a field. One typed over it is a correction, which rejects it. */
function question(found, show) {
  const { term, language, translations } = found;
  const target = otherLanguage(language);
  const proposed = translations.find(({ confidence }) => (confidence ?? 1) >= LIKELY)?.term;
  const label = t("translationOf", term);
  const field = h("input", {
    class: "field",
    type: "text",
    lang: target,
    value: proposed,
    placeholder: languageName(target),
    "aria-label": label,
  });
  const accept = async () => {
    const text = field.value.trim() && checkedTerm(field.value);
    const replaced = text && !translations.some((one) => alike(one.term, text)) ? proposed : undefined;
    if (replaced) await decide(pairOf(found, replaced), false);
    await (text ? decide(pairOf(found, text), true) : judge(found, true));
    show(true, replaced);
  };
  const offer = (one) =>
    h(
      "button",
      {
        type: "button",
        class: "link",
        lang: target,
        tabindex: -1,
        onclick: () => ((field.value = one.term), field.focus()),
      },
      one.term,
      one.confidence !== null && ` ${percent(one.confidence)}`,
    );
  return h(
    "form",
    { onsubmit: reporting(accept) },
    field,
    iconButton("check", t("acceptTerm", term), { type: "submit" }),
    iconButton("cross", t("noTerm", term), { onclick: reporting(() => judge(found, false).then(() => show(false))) }),
    h("p", {}, translations.map(offer)),
  );
}

/** The row stays where it is, so that nothing moves and the decision can be taken back. */
function answer(found, accepted, replaced, show) {
  const translations = decidedFor(found, true);
  const undo = async () => {
    for (const text of [...(accepted ? translations : []), replaced].filter(Boolean))
      await decide(pairOf(found, text), null);
    await judge(found, null);
    show();
  };
  return h(
    "div",
    { class: "actions" },
    h(
      "span",
      { class: accepted ? "good" : "muted" },
      accepted ? translations.join(", ") || t("accepted") : t("isNoTerm"),
    ),
    replaced && h("s", { class: "muted" }, replaced),
    iconButton("undo", t("undo", found.term), { onclick: reporting(undo) }),
  );
}
