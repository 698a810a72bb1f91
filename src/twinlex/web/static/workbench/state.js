// What the user has chosen. It lives in the address, so that Back, reloading and sharing work.

import { queryString } from "../shared/api.js";

export const DEFAULTS = {
  brief: "",
  q: [],
  avoid: [],
  // Edits of the query: see blocks.js.
  join: [],
  put: [],
  drop: [],
  for: "",
  // Whether the leads are for the terms although there is a brief.
  refined: "",
  rising: "",
  breadth: "0.5",
  k: "10",
  // Whether the documents are the hits of the query, and not the best matches.
  exact: "",
  like: "",
  since: "",
  until: "",
  page: [],
  focus: "",
  document: "",
  mark: "",
};
/** An address may have been cut or edited. What does not fit counts as left out. */
const SHAPES = { rising: /^1$/, breadth: /^(0(\.\d+)?|1)$/, k: /^[1-9]\d?$/, page: /^\w+:\d{1,3}$/ };
/** Other documents are found when one of these changes. */
const SEARCH = ["q", "avoid", "put", "drop", "exact", "like", "since", "until"];

const listeners = [];
export let state = fromAddress();
/** Rises with every decision and every build. What depends on those loads again when it does. */
export let revision = 0;

function fromAddress() {
  const found = new URLSearchParams(location.search);
  const read = (name, usual) => {
    const values = found.getAll(name).filter((value) => value && (SHAPES[name]?.test(value) ?? true));
    return Array.isArray(usual) ? [...new Set(values)] : (values[0] ?? usual);
  };
  return Object.fromEntries(Object.entries(DEFAULTS).map(([name, usual]) => [name, read(name, usual)]));
}

function announce() {
  state = fromAddress();
  for (const listener of listeners) listener(state);
}
addEventListener("popstate", announce);

export function revise() {
  revision += 1;
  announce();
}

/** Call `listener` now and after every change. */
export function watch(listener) {
  listeners.push(listener);
  listener(state);
}

/**
 * With `minor`, the change is no step of its own for the Back button.
 * With `opens`, it is a step that only lays the sheet of that name over the page, and closing the sheet takes it back.
 */
export function change(changes, { minor = false, opens = null } = {}) {
  const page = SEARCH.some((name) => name in changes) ? [] : state.page;
  const next = { ...state, page, ...changes };
  const unusual = Object.entries(next).filter(([name, value]) => value !== DEFAULTS[name]);
  const search = queryString(Object.fromEntries(unusual)).replaceAll("%3A", ":");
  if (search === location.search.slice(1)) return;
  const sheet = history.state?.opens;
  const replaces = opens ? opens === sheet : minor || Boolean(sheet);
  const step = { opens: opens ?? (minor && next[sheet] ? sheet : null) };
  history[replaces ? "replaceState" : "pushState"](step, "", search ? `?${search}` : location.pathname);
  announce();
}

/** The term in the close-up: the one clicked last, or else the one added last. */
export const focused = () => state.focus || state.q.at(-1);
