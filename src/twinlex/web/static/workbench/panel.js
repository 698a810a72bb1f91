import { fill, h } from "../shared/dom.js";

/**
 * Keeps an element in step with the server. The function returned takes what the contents depend on, and loads only
 * when that has changed. A newer request cancels an older one, so a slow answer never overwrites a later one.
 */
export function panel(element, load, draw, failed = () => {}) {
  let shown, running;
  return async (wanted) => {
    if (JSON.stringify(wanted) === shown) return;
    shown = JSON.stringify(wanted);
    running?.abort();
    const { signal } = (running = new AbortController());
    element.ariaBusy = true;
    try {
      const loaded = await load(wanted, signal);
      if (!signal.aborted) draw(loaded, wanted);
    } catch (error) {
      if (signal.aborted) return;
      shown = undefined;
      fill(element, h("p", { class: "error", role: "alert" }, error.message));
      failed();
    }
    if (!signal.aborted) element.ariaBusy = false;
  };
}

/** For an answer that several panels need: asking again for the last one makes no request, unless it failed. */
export function remembered(load) {
  let last = {};
  return (wanted) => {
    const key = JSON.stringify(wanted);
    if (key !== last.key) {
      const asked = (last = { key, answer: load(wanted) });
      asked.answer.catch(() => (asked.key = null));
    }
    return last.answer;
  };
}
