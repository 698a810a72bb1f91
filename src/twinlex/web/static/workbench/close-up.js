// One term: its translations to accept or reject, and sentences that use it.

import { get } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { destinations } from "./block-editor.js";
import { addLead } from "./blocks.js";
import { openMenu } from "./menu.js";
import { panel } from "./panel.js";
import { opener } from "./reader.js";
import { marked, titleOf } from "./sources.js";
import { focused, revision, state, watch } from "./state.js";
import { model, tag, tone } from "./terms.js";
import { translate, translations } from "./translations.js";

const EXAMPLES = 6;
const body = $("#term .body");

export function setUpCloseUp() {
  const update = panel(body, load, draw);
  watch(({ q }) => update({ key: focused(), q, revision }));
}

async function load({ key }, signal) {
  if (!key) return {};
  const entry = await get("term", { q: key }, signal);
  // The documents may have a word that the model lacks, in either language.
  const languages = !model.documents ? [] : entry.language ? [entry.language] : model.languages;
  const [answer, ...examples] = await Promise.all([
    translate(entry, signal),
    ...languages.map((from) => get("examples", { q: entry.term, from, k: EXAMPLES }, signal)),
  ]);
  return { entry, answer, examples: examples.toSorted((a, b) => b.length - a.length).flat() };
}

function draw({ entry, answer, examples }, { key }) {
  if (!entry) return fill(body, h("p", { class: "muted" }, t("pickATerm")));
  const { term, language, count } = entry;
  if (key !== body.dataset.term) $("#term").scrollTop = 0;
  body.dataset.term = key;
  const none = model.documents ? "noExamples" : model.uploads ? "noDocuments" : "noIndex";
  fill(
    body,
    h(
      "header",
      {},
      h("h2", { id: "term-title", lang: language }, term),
      tag(language),
      count > 0 && h("span", { class: "count" }, `${number(count)}×`),
    ),
    !state.q.includes(key) && actions(key, entry),
    h("h3", {}, t("translations")),
    translations(entry, answer, key, examples[0]?.language),
    h("h3", {}, t("examples")),
    examples.length ? examples.map((one) => example(one, key)) : h("p", { class: "muted" }, t(none)),
  );
}

function actions(key, { term, language }) {
  const choose = (event) => openMenu(event.currentTarget, destinations({ term, language }));
  return h(
    "div",
    { class: "actions" },
    h("button", { class: "button primary", onclick: () => addLead(key) }, icon("plus"), t("add")),
    h("button", { class: "button", "aria-haspopup": "menu", onclick: choose }, t("toBlock"), icon("down")),
  );
}

const example = (found, key) =>
  h(
    "figure",
    { class: `${tone(found.language)} opens`, lang: found.language },
    h("blockquote", {}, marked(found.sentence, found.marks)),
    h("figcaption", { class: "muted" }, opener(found, titleOf(found), key)),
  );
