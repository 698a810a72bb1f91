import "./strings.js";

import { get } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { setUpFrame } from "../shared/frame.js";
import { t } from "../shared/i18n.js";
import { setUpBrief } from "./brief.js";
import { add } from "./choices.js";
import { ignoreSecondClicks } from "./clicks.js";
import { setUpCloseUp } from "./close-up.js";
import { setUpDecisions } from "./decisions.js";
import { setUpDocuments } from "./documents.js";
import { setUpFocus } from "./focus.js";
import { setUpLibrary } from "./library.js";
import { setUpMap } from "./map.js";
import { setUpNotice } from "./notice.js";
import { setUpQuery } from "./query.js";
import { setUpReader } from "./reader.js";
import { setUpRelated } from "./related.js";
import { setUpSearchBox } from "./search-box.js";
import { watch } from "./state.js";
import { keyOf, model, tag, termOf } from "./terms.js";

setUpFrame();
ignoreSecondClicks();
try {
  Object.assign(model, await get("info"));
  await setUpDecisions();
  watch(describeModel);
  watch(showWelcomeOrBoard);
  const parts = [setUpSearchBox, setUpBrief, setUpNotice, setUpRelated, setUpCloseUp, setUpFocus, setUpQuery];
  await Promise.all([...parts, setUpDocuments, setUpMap, setUpReader, setUpLibrary].map((setUp) => setUp()));
} catch (error) {
  $("#notice").hidden = false;
  fill($("#notice"), h("p", { class: "error" }, error.message));
}

function describeModel() {
  const total = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0);
  const facts = [
    model.model,
    t("termCount", total(model.terms)),
    model.documents && t("documentCount", total(model.documents)),
  ];
  $("#model").textContent = facts.filter(Boolean).join(" · ");
  $("#open-library").hidden = !model.uploads && !model.documents;
  const sample = (entry) =>
    h("button", { class: "button", onclick: () => add(keyOf(entry)) }, tag(entry.language), entry.term);
  fill($("#samples"), model.samples.length > 0 && h("span", { class: "muted" }, t("try")), model.samples.map(sample));
}

function showWelcomeOrBoard({ q, brief }) {
  const begun = q.length > 0 || Boolean(brief);
  $("#welcome").hidden = $("#start").hidden = begun;
  $("#board").hidden = !begun;
  document.title = [q.map((key) => termOf(key).term).join(", "), "twinlex"].filter(Boolean).join(" – ");
}
