// A term's translations, to accept or reject, and a field for the user's own.

import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { decimal, languageName, percent, t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";
import { addTranslation } from "./blocks.js";
import { decide, decideOrTell, decidedFor, verdictOn } from "./decisions.js";
import { lookCloser } from "./focus.js";
import { wordedEvidence, wordedNotes } from "./notes.js";
import { state } from "./state.js";
import { keyOf, model, otherLanguage, tone } from "./terms.js";
import { checkedTerm, enter } from "./typing.js";

const WORTH_EXPLAINING = 0.5;
/** The model's own fill the list up to this length. What the glossary or the user settled is all shown. */
const SHOWN = 5;
const WORTH_SHOWING = 0.01;
const [ASKED, MOST_ASKED] = [15, 100];

export function translate(entry, signal) {
  const k = Math.min(ASKED + decidedFor(entry, true).length, MOST_ASKED);
  return get("translate", { q: entry.term, from: entry.language, k }, signal);
}

/** `likely` is the language to offer first for a word whose language the model cannot tell. */
export function translations(entry, answer, key, likely) {
  const shown = answer.results.filter(
    ({ glossary, confidence = 1 }, place) => glossary || place === 0 || (place < SHOWN && confidence >= WORTH_SHOWING),
  );
  const rejected = decidedFor(entry, false).map((term) => ({ term, language: otherLanguage(entry.language) }));
  const source = { ...entry, language: entry.language ?? answer.language };
  const rows = [...shown, ...rejected].map((result) => translation(source, result, key));
  return [
    answer.inferred && answer.note && h("p", { class: "muted" }, wordedNotes(answer)),
    rows.length ? h("ol", { class: "terms" }, rows) : h("p", { class: "muted" }, t("noTranslation", entry.term)),
    ownTranslation(entry, likely),
  ];
}

const listName = (name) => (name === "twinlex" ? t("ownList") : name);

function translation(entry, result, of) {
  const { term, language, confidence, glossary, composed, sources = [], evidence = [] } = result;
  const origin = [
    composed && t("composed"),
    sources.length > 0 && t("listedIn", sources.map(listName).join(", ")),
  ].filter(Boolean);
  const reasons = [...origin, ...evidence.map(wordedEvidence)];
  const told = glossary ? [] : confidence >= WORTH_EXPLAINING && !sources.length ? reasons : origin;
  const pair = { [entry.language]: entry.term, [language]: term };
  const key = keyOf(result);
  return h(
    "li",
    { class: `${tone(language)} ${verdictOn(pair) === false ? "rejected" : ""}` },
    h("button", { class: "name", lang: language, title: reasons.join(" · "), onclick: () => lookCloser(key) }, term),
    standing(result, verdictOn(pair)),
    iconButton("plus", t("addTerm", term), {
      disabled: state.q.includes(key) ? "" : null,
      onclick: () => addTranslation(key, of),
    }),
    verdictButtons(pair, term),
    told.length > 0 && h("small", { class: "muted" }, told.join(" · ")),
  );
}

/** Accept and reject. Pressing one again takes the decision back. */
function verdictButtons(pair, term) {
  const verdict = verdictOn(pair);
  const toggle = (name, label, accepted) =>
    iconButton(name, t(label, term), {
      "aria-pressed": verdict === accepted,
      "data-key": `${name} ${Object.values(pair)}`,
      onclick: () => decideOrTell(pair, verdict === accepted ? null : accepted),
    });
  return [toggle("check", "acceptTerm", true), toggle("cross", "rejectTerm", false)];
}

/** The user's verdict, the glossary's, or else the model's. A model of the study's methods has scores only. */
function standing({ glossary, confidence, score }, verdict) {
  if (verdict !== undefined) return h("span", { class: "count" }, t(verdict ? "accepted" : "rejected"));
  if (glossary) return h("span", { class: "count" }, t("inGlossary"));
  if (confidence === undefined) return h("span", { class: "count", title: t("score") }, decimal(score));
  const meter = h("span", { class: "meter", "--share": confidence });
  return h("span", { class: "confidence count", title: t("confidence") }, meter, percent(confidence));
}

function ownTranslation({ term, language }, likely) {
  const label = t("ownTranslation");
  const lang = language && otherLanguage(language);
  const field = h("input", { type: "text", lang, placeholder: label, "aria-label": label, "data-key": `own ${term}` });
  const option = (code) =>
    h(
      "option",
      { value: code, selected: code === likely ? "" : null },
      `${languageName(code)} → ${languageName(otherLanguage(code))}`,
    );
  const direction =
    !language && h("select", { class: "field", "aria-label": t("direction") }, model.languages.map(option));
  const accept = (source, text) => {
    const pair = { [source]: checkedTerm(term), [otherLanguage(source)]: checkedTerm(text) };
    field.value = "";
    return decide(pair, true);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) enter(() => accept(language ?? direction.value, field.value));
  };
  return h("form", { class: "own", onsubmit }, direction, field);
}
