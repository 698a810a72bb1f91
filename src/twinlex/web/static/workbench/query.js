// The chosen terms, to take away.

import { address, get } from "../shared/api.js";
import { $, fill, h, toast } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { revision, watchDecisions } from "./decisions.js";
import { panel } from "./panel.js";
import { change, state, watch } from "./state.js";

const body = $("#query .body");
const segments = document.querySelectorAll("#query .segments button");

export function setUpQuery() {
  const update = panel(body, ({ asked }, signal) => get("query", asked, signal), draw);
  const refresh = () => {
    const { q, avoid, match, translated } = state;
    for (const segment of segments) segment.ariaPressed = segment.value === match;
    $("#translated").checked = Boolean(translated);
    $("#download").href = address("terms.csv", { q, avoid });
    if (q.length) update({ asked: { q, avoid, match, translated }, revision });
  };
  for (const segment of segments)
    segment.addEventListener("click", () => change({ match: segment.value }, { minor: true }));
  $("#translated").addEventListener("change", ({ target }) =>
    change({ translated: target.checked ? "1" : "" }, { minor: true }),
  );
  $("#copy").addEventListener("click", copy);
  watch(refresh);
  watchDecisions(refresh);
}

function draw({ query }) {
  // Phrases hold no quotation marks, so every second piece is one.
  fill(
    body,
    h(
      "code",
      {},
      query.split(/("[^"]*")/).map((piece, place) => (place % 2 ? h("b", {}, piece) : piece)),
    ),
  );
}

async function copy() {
  const code = body.querySelector("code");
  if (!code) return;
  try {
    await navigator.clipboard.writeText(code.textContent);
    toast(t("copied"));
  } catch {
    // Browsers keep the clipboard from pages that came over plain HTTP from another machine.
    getSelection().selectAllChildren(code);
    toast(t(document.execCommand("copy") ? "copied" : "copyYourself"));
  }
}
