// Which term the close-up shows, and where. On a narrow screen it rises as a sheet, and the list keeps its place.

import { $ } from "../shared/dom.js";
import { sheet } from "./sheets.js";
import { change } from "./state.js";

const ENOUGH_PIXELS = 200;
const narrow = matchMedia("(max-width: 860px)");
const card = $("#term");
const dialog = $("#term-sheet");

export function lookCloser(key) {
  change({ focus: key }, narrow.matches ? { opens: "focus" } : { minor: true });
  // Scrolling moves the list under the pointer, so it happens only if too little of the card shows.
  const { top, bottom } = card.getBoundingClientRect();
  const shown = Math.min(bottom, innerHeight) - Math.max(top, 0);
  if (!narrow.matches && (shown < ENOUGH_PIXELS || top < -ENOUGH_PIXELS)) card.scrollIntoView({ block: "nearest" });
}

export function setUpFocus() {
  const lane = card.parentNode;
  const prepare = () => {
    lane.style.minHeight = `${lane.offsetHeight}px`; // What lies below must not jump.
    dialog.append(card);
  };
  const follow = sheet(dialog, "focus", { wanted: () => narrow.matches, prepare });
  narrow.addEventListener("change", follow);
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    lane.append(card);
    lane.style.minHeight = "";
  });
}
