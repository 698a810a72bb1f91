// How the model read the question, and the other readings that it offers.

import { get } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { languageName, t } from "../shared/i18n.js";
import { replace } from "./choices.js";
import { leads, neighbourhood } from "./leads.js";
import { wordedNotes } from "./notes.js";
import { panel } from "./panel.js";
import { change, watch } from "./state.js";
import { keyOf, termOf } from "./terms.js";

const notice = $("#notice");

export function setUpNotice() {
  const update = panel(notice, load, draw, () => fill(notice)); // The list of leads shows the error.
  watch(({ q }) => {
    notice.hidden = !neighbourhood();
    if (neighbourhood()) update({ wanted: neighbourhood(), q });
  });
}

const load = ({ wanted, q }, signal) =>
  Promise.all([leads(wanted), ...(wanted.brief ? [] : q).map((key) => get("term", { q: key }, signal))]);

function draw([answer, ...entries], { wanted, q }) {
  const { did_you_mean: spellings = [] } = answer;
  const typed = q.map((key) => termOf(key).term).join(", ");
  const isUnknown = !wanted.brief && answer.notes?.some(({ kind }) => kind === "nothing_known");
  const message = isUnknown ? t("unknown", typed) : wordedNotes(answer);
  const correct = async (term) => change({ q: [keyOf(await get("term", { q: term }))], focus: "" });
  const button = (label, onclick) => h("button", { class: "button", onclick }, label);
  const homograph = ({ term, language, also }, place) =>
    also && [
      h("span", {}, t("bothLanguages", term, languageName(language), languageName(also))),
      button(t("takeAs", languageName(also)), () => replace(q[place], keyOf({ term, language: also }))),
    ];
  fill(
    notice,
    message && h("span", {}, message),
    spellings.length > 0 && [
      h("span", {}, t("didYouMean")),
      spellings.map((term) => button(term, () => correct(term))),
    ],
    entries.map(homograph),
  );
}
