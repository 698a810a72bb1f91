// The translations that the user accepted or rejected, and the dialog that lists them.

import { get, request } from "../shared/api.js";
import { $, fill, h, toast } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { model, otherLanguage } from "./terms.js";

const listeners = [];
let decisions = [];
/** Rises with every decision. What depends on decisions loads again when it does. */
export let revision = 0;

export const watchDecisions = (listener) => listeners.push(listener);

const alike = (a, b) => a?.toLowerCase() === b?.toLowerCase();

/** true, false, or undefined for a pair that nobody decided on. */
export const verdictOn = (pair) =>
  decisions.find(({ terms }) => model.languages.every((language) => alike(terms[language], pair[language])))?.accepted;

export const rejectedFor = ({ term, language }) =>
  decisions
    .filter(({ terms, accepted }) => !accepted && alike(terms[language], term))
    .map(({ terms }) => terms[otherLanguage(language)]);

export async function decide(terms, accepted) {
  try {
    await request("decisions", { method: "PUT", body: { terms, accepted } });
    await reload();
  } catch (error) {
    toast(error.message);
  }
}

export async function setUpDecisions() {
  $("#open-glossary").addEventListener("click", () => {
    drawList();
    $("#glossary").showModal();
  });
  $("#close-glossary").addEventListener("click", () => $("#glossary").close());
  await reload();
}

async function reload() {
  decisions = await get("decisions");
  revision += 1;
  $("#decided").textContent = number(decisions.length);
  $("#decided").hidden = decisions.length === 0;
  if ($("#glossary").open) drawList();
  for (const listener of listeners) listener();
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
      iconButton("undo", t("undo", Object.values(terms).join(" – ")), { onclick: () => decide(terms, null) }),
    );
  fill($("#decisions"), decisions.length ? decisions.toReversed().map(row) : h("p", {}, t("noDecisions")));
}
