// What the user has chosen. It lives in the address, so that Back, reloading and sharing work.

import { queryString } from "../shared/api.js";
import { toast } from "../shared/dom.js";
import { t } from "../shared/i18n.js";

const MAX_TERMS = 50;
export const DEFAULTS = {
  q: [],
  avoid: [],
  focus: "",
  breadth: "0.5",
  k: "12",
  match: "any",
  translated: "",
  like: "",
  since: "",
  until: "",
  hits: "3",
};

const listeners = [];
export let state = fromAddress();

function fromAddress() {
  const found = new URLSearchParams(location.search);
  const read = (name, usual) =>
    Array.isArray(usual) ? [...new Set(found.getAll(name))].filter(Boolean) : (found.get(name) ?? usual);
  return Object.fromEntries(Object.entries(DEFAULTS).map(([name, usual]) => [name, read(name, usual)]));
}

function announce() {
  state = fromAddress();
  for (const listener of listeners) listener(state);
}
addEventListener("popstate", announce);

/** Call `listener` now and after every change. */
export function watch(listener) {
  listeners.push(listener);
  listener(state);
}

/** With `minor`, the change is no step of its own for the Back button. */
export function change(changes, { minor = false } = {}) {
  const unusual = Object.entries({ ...state, ...changes }).filter(([name, value]) => value !== DEFAULTS[name]);
  const search = queryString(Object.fromEntries(unusual)).replaceAll("%3A", ":");
  if (search === location.search.slice(1)) return;
  history[minor ? "replaceState" : "pushState"](null, "", search ? `?${search}` : location.pathname);
  announce();
}

const without = (key) => ({ q: state.q.filter((one) => one !== key), avoid: state.avoid.filter((one) => one !== key) });

function put(list, key, changes) {
  const lists = without(key);
  if (lists[list].length >= MAX_TERMS) return toast(t("tooMany", MAX_TERMS));
  change({ ...lists, [list]: [...lists[list], key], like: "", ...changes });
}

export const add = (key) => put("q", key, { focus: "" });
export const avoid = (key) => put("avoid", key, { focus: state.focus === key ? "" : state.focus });
export const remove = (key) => change({ ...without(key), focus: "", like: "" });

/** The term in the close-up: the one clicked last, or else the one added last. */
export const focused = () => state.focus || state.q.at(-1);
