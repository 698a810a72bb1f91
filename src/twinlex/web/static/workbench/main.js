import "./strings.js";

import { get } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { setUpFrame } from "../shared/frame.js";
import { number, t } from "../shared/i18n.js";
import { setUpCloseUp } from "./close-up.js";
import { setUpDecisions } from "./decisions.js";
import { setUpDocuments } from "./documents.js";
import { setUpMap } from "./map.js";
import { setUpQuery } from "./query.js";
import { setUpRelated } from "./related.js";
import { setUpSearchBox } from "./search-box.js";
import { add, watch } from "./state.js";
import { keyOf, model, tag, termOf } from "./terms.js";

setUpFrame();
try {
  Object.assign(model, await get("info"));
  await setUpDecisions();
  describeModel();
  watch(showWelcomeOrBoard);
  for (const setUp of [setUpSearchBox, setUpRelated, setUpMap, setUpCloseUp, setUpQuery, setUpDocuments]) setUp();
} catch (error) {
  fill($("#notice"), h("p", { class: "error" }, error.message));
}

function describeModel() {
  const total = (counts) => number(Object.values(counts).reduce((sum, count) => sum + count, 0));
  const facts = [
    model.model,
    t("termCount", total(model.terms)),
    model.documents && t("documentCount", total(model.documents)),
  ];
  $("#model").textContent = facts.filter(Boolean).join(" · ");
  const sample = (entry) =>
    h("button", { class: "button", onclick: () => add(keyOf(entry)) }, tag(entry.language), entry.term);
  fill($("#samples"), model.samples.length > 0 && h("span", { class: "muted" }, t("try")), model.samples.map(sample));
}

function showWelcomeOrBoard({ q }) {
  $("#welcome").hidden = $("#samples").hidden = q.length > 0;
  $("#board").hidden = q.length === 0;
  document.title = [q.map((key) => termOf(key).term).join(", "), "twinlex"].filter(Boolean).join(" – ");
}
