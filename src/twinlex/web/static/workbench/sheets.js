// Dialogs. Escape, their cross and a click beside them close them, and Back closes one that the address names.

import { change, state, watch } from "./state.js";

export function closable(dialog) {
  const isBeside = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  let beganBeside = false; // Selecting text may end there too.
  dialog.addEventListener("pointerdown", (event) => (beganBeside = isBeside(event)));
  dialog.addEventListener("click", (event) => {
    if (event.target.closest(".dismiss") || (beganBeside && isBeside(event))) dialog.close();
  });
}

/** Keep `dialog` open while the state has a `name` and `wanted()` holds. It returns what checks that. */
export function sheet(dialog, name, { wanted = () => true, prepare = () => {}, cleared = {} } = {}) {
  closable(dialog);
  const isDue = () => Boolean(state[name]) && wanted();
  const follow = () => {
    if (isDue() === dialog.open) return;
    if (dialog.open) return dialog.close();
    prepare();
    dialog.showModal();
  };
  dialog.addEventListener("close", () => {
    if (!isDue() || dialog.open) return;
    if (history.state?.opens === name) history.back();
    else change({ [name]: "", ...cleared }, { minor: true });
  });
  watch(follow);
  return follow;
}
