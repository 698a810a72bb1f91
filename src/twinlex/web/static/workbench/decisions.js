// The translations that the user accepted or rejected, and the dialog that lists them.

import { get, request } from "../shared/api.js";
import { $, fill, h, toast } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { closable } from "./sheets.js";
import { revise } from "./state.js";
import { alike, model, otherLanguage } from "./terms.js";

let decisions = [];

/** true, false, or undefined for a pair that nobody decided on. */
export const verdictOn = (pair) =>
  decisions.find(({ terms }) => model.languages.every((language) => alike(terms[language], pair[language])))?.accepted;

/** The translations of a term that were accepted, or those that were rejected. */
export const decidedFor = ({ term, language }, verdict) =>
  decisions
    .filter(({ terms, accepted }) => accepted === verdict && alike(terms[language], term))
    .map(({ terms }) => terms[otherLanguage(language)]);

export async function decide(terms, accepted) {
  await request("decisions", { method: "PUT", body: { terms, accepted } });
  await reload();
}

export const decideOrTell = (terms, accepted) => decide(terms, accepted).catch((error) => toast(error.message));

export async function setUpDecisions() {
  $("#open-glossary").addEventListener("click", () => {
    drawList();
    $("#glossary").showModal();
  });
  closable($("#glossary"));
  await reload();
}

async function reload() {
  decisions = await get("decisions");
  $("#decided").textContent = number(decisions.length);
  $("#decided").hidden = decisions.length === 0;
  if ($("#glossary").open) drawList();
  revise();
}

function drawList() {
  const row = ({ terms, accepted }) =>
    h(
      "li",
      { class: accepted ? "accepted" : "rejected" },
      h(
        "span",
        { role: "img", "aria-label": t(accepted ? "accepted" : "rejected") },
        icon(accepted ? "check" : "cross"),
      ),
      model.languages.map((language) => h("span", { class: "name", lang: language }, terms[language])),
      iconButton("undo", t("undo", Object.values(terms).join(" – ")), { onclick: () => decideOrTell(terms, null) }),
    );
  fill($("#decisions"), decisions.length ? decisions.toReversed().map(row) : h("p", {}, t("noDecisions")));
}
