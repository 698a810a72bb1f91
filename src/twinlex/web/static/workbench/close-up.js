// One term: its translations to accept or reject, and sentences that use it.

import { get } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { decimal, number, percent, t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { decide, rejectedFor, revision, verdictOn, watchDecisions } from "./decisions.js";
import { localised } from "./notes.js";
import { panel } from "./panel.js";
import { marked, source } from "./sources.js";
import { add, avoid, change, focused, state, watch } from "./state.js";
import { keyOf, model, otherLanguage, tag, tone } from "./terms.js";

const WORTH_EXPLAINING = 0.5;
const body = $("#term .body");

export function lookCloser(key) {
  change({ focus: key }, { minor: true });
  $("#term").scrollIntoView({ block: "nearest" });
}

export function setUpCloseUp() {
  const update = panel(body, load, draw);
  const refresh = () => state.q.length && update({ key: focused(), chosen: [state.q, state.avoid], revision });
  $("#close-term").addEventListener("click", () => change({ focus: "" }, { minor: true }));
  watch(({ focus }) => $("#term").classList.toggle("asked-for", Boolean(focus)));
  watch(refresh);
  watchDecisions(refresh);
}

async function load({ key }, signal) {
  const entry = await get("term", { q: key }, signal);
  const asked = { q: entry.term, from: entry.language };
  const [answer, examples] = await Promise.all([
    get("translate", { ...asked, k: 5 }, signal),
    model.documents && entry.language ? get("examples", { ...asked, k: 6 }, signal) : [],
  ]);
  return { entry, answer, examples };
}

function draw({ entry, answer, examples }, { key }) {
  const { term, language, count } = entry;
  if (key !== body.dataset.term) $("#term").scrollTop = 0;
  body.dataset.term = key;
  const rejected = rejectedFor(entry).map((text) => ({ term: text, language: otherLanguage(language) }));
  const translations = [...answer.results, ...rejected].map((result) => translation(entry, result));
  fill(
    body,
    h(
      "header",
      {},
      h("h2", { id: "term-title", lang: language }, term),
      tag(language),
      count > 0 && h("span", { class: "count" }, `${number(count)}×`),
    ),
    !state.q.includes(key) &&
      h(
        "div",
        { class: "actions" },
        h("button", { class: "button primary", onclick: () => add(key) }, icon("plus"), t("add")),
        !state.avoid.includes(key) &&
          h("button", { class: "button", onclick: () => avoid(key) }, icon("minus"), t("avoid")),
      ),
    h("h3", {}, t("translations")),
    answer.inferred && answer.note && h("p", { class: "muted" }, localised(answer.note)),
    translations.length ? h("ol", { class: "terms" }, translations) : h("p", { class: "muted" }, t("unknown", term)),
    language && ownTranslation(entry),
    h("h3", {}, t("examples")),
    examples.length ? examples.map(example) : h("p", { class: "muted" }, t(model.documents ? "noExamples" : "noIndex")),
  );
}

function translation(entry, result) {
  const { term, language, confidence, glossary, evidence = [] } = result;
  const reasons = evidence.map(localised).join(" · ");
  const pair = { [entry.language]: entry.term, [language]: term };
  const verdict = verdictOn(pair);
  const toggle = (name, label, accepted) =>
    iconButton(name, t(label, term), {
      "aria-pressed": verdict === accepted,
      "data-key": `${name} ${term}`,
      onclick: () => decide(pair, verdict === accepted ? null : accepted),
    });
  const key = keyOf(result);
  return h(
    "li",
    { class: `${tone(language)} ${verdict === false ? "rejected" : ""}` },
    h("button", { class: "name", lang: language, title: reasons, onclick: () => lookCloser(key) }, term),
    standing(result, verdict),
    iconButton("plus", t("addTerm", term), { disabled: state.q.includes(key) ? "" : null, onclick: () => add(key) }),
    toggle("check", "acceptTerm", true),
    toggle("cross", "rejectTerm", false),
    confidence >= WORTH_EXPLAINING && !glossary && reasons && h("small", { class: "muted" }, reasons),
  );
}

/** The user's verdict, the glossary's, or else the model's. A model of the study's methods has scores only. */
function standing({ glossary, confidence, score }, verdict) {
  if (verdict !== undefined) return h("span", { class: "count" }, t(verdict ? "accepted" : "rejected"));
  if (glossary) return h("span", { class: "count" }, t("inGlossary"));
  if (confidence === undefined) return h("span", { class: "count", title: t("score") }, decimal(score));
  const meter = h("span", { class: "meter", "--share": confidence });
  return h("span", { class: "confidence count", title: t("confidence") }, meter, percent(confidence));
}

function ownTranslation({ term, language }) {
  const target = otherLanguage(language);
  const label = t("ownTranslation");
  const field = h("input", {
    type: "text",
    lang: target,
    maxlength: 190,
    placeholder: label,
    "aria-label": label,
    "data-key": "own",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) decide({ [language]: term, [target]: field.value }, true);
  };
  return h("form", { class: "own", onsubmit }, field);
}

const example = (found) =>
  h(
    "figure",
    { class: tone(found.language), lang: found.language },
    h("blockquote", {}, marked(found.sentence, found.marks)),
    h("figcaption", { class: "muted" }, source(found)),
  );
