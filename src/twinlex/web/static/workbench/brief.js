// A problem in plain words, and the concepts that were found in it.

import { post } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { add, avoid, isChosen, remove } from "./choices.js";
import { panel, remembered } from "./panel.js";
import { DEFAULTS, change, revision, state, watch } from "./state.js";
import { keyOf, tone } from "./terms.js";

export const scouted = remembered(({ brief, k }) => post("scout", { brief, k: Number(k) }));
export const question = () => ({ brief: state.brief, k: state.k, revision });

/** The concept's term in the brief's own language. */
const termFor = ({ text, terms }, language) =>
  terms.find((one) => one.language === language) ?? { term: text, language };

const isExcluded = ({ role }) => role === "excluded";

/** A brief begins a new search. */
export async function takeBrief(brief) {
  $("#search").ariaBusy = true;
  const { concepts, language } = await scouted({ brief, k: DEFAULTS.k, revision }).finally(
    () => ($("#search").ariaBusy = false),
  );
  // Each concept narrows the query, and all those of a paragraph would find nothing. What the brief rules out is not
  // excluded unasked, since the best documents often name what they do without.
  const q = concepts.filter(({ central }) => central).map((one) => keyOf(termFor(one, language)));
  change({ ...DEFAULTS, for: state.for, brief, q: [...new Set(q)] });
}

export function setUpBrief() {
  const update = panel($("#concepts"), ({ asked }) => scouted(asked), draw);
  $("#drop-brief").addEventListener("click", () => change({ brief: "", refined: "" }));
  watch(({ brief, q, avoid }) => {
    $("#brief").hidden = !brief;
    $("#brief blockquote").textContent = brief;
    if (brief) update({ asked: question(), q, avoid });
  });
}

function draw({ concepts, language }) {
  const toggle = (concept) => {
    const term = termFor(concept, language);
    const key = keyOf(term);
    const chosen = isChosen(key);
    const translation = concept.terms.find((one) => one.language !== language);
    return h(
      "button",
      {
        class: `concept ${isExcluded(concept) ? "excluded" : tone(language)}`,
        "aria-pressed": chosen,
        "data-key": key,
        onclick: () => (chosen ? remove : isExcluded(concept) ? avoid : add)(key),
      },
      h("span", { lang: language }, term.term),
      translation && h("span", { class: "muted", lang: translation.language }, translation.term),
    );
  };
  $("#brief blockquote").lang = language ?? "";
  fill(
    $("#concepts"),
    h("h3", {}, t("concepts")),
    concepts.length ? concepts.map(toggle) : h("span", { class: "muted" }, t("nothing")),
  );
}
