// Choosing terms. Each chosen term is a chip, and belongs to a group, which becomes a block of the query.

import { toast } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";
import { change, state } from "./state.js";

const MAX_TERMS = 50;
const MAX_GROUPS = 20;

/** An entry of `join`, `put` or `drop`: a term and a group. No term holds a line break. */
export const edit = (key, group) => `${key}\n${group}`;
export const edits = (name) => state[name].map((entry) => entry.split("\n"));

/** A group is named after the term that began it. */
export const groupOf = (key) => edits("join").find(([joined]) => joined === key)?.[1] ?? key;
export const groupsOf = (list) => [...Map.groupBy(state[list], groupOf)].map(([name, keys]) => ({ name, keys }));
export const isChosen = (key) => state.q.includes(key) || state.avoid.includes(key);

function without(key) {
  const others = (list) => state[list].filter((one) => one !== key);
  const [q, avoid] = [others("q"), others("avoid")];
  const groups = new Set([...q, ...avoid].map(groupOf));
  const kept = (name) => edits(name).filter(([term, group]) => term !== key && groups.has(group));
  const lists = ["join", "put", "drop"].map((name) => [name, kept(name).map((pair) => edit(...pair))]);
  return { q, avoid, ...Object.fromEntries(lists), like: "" };
}

/** Put a term on `list`, which is "q" or "avoid": into `group`, or else into one of its own. */
export function choose(key, list, group, dropped = []) {
  const next = without(key);
  const groups = new Set([...next.q, ...next.avoid].map(groupOf));
  if (next[list].length >= MAX_TERMS) return toast(t("tooMany", number(MAX_TERMS)));
  if (!groups.has(group) && groups.size >= MAX_GROUPS) return toast(t("tooManyBlocks", number(MAX_GROUPS)));
  const unused = (name) => (groups.has(name) ? unused(`${name}+`) : name); // The group that it began may live on.
  group ??= unused(key);
  next[list].push(key);
  if (group !== key) next.join.push(edit(key, group));
  change({ ...next, focus: "", drop: [...next.drop, ...dropped] });
}

export const add = (key, group) => choose(key, "q", group);
export const avoid = (key) => choose(key, "avoid");
export const remove = (key) => change({ ...without(key), focus: "" });
export const replace = (key, other) => {
  const { join, ...next } = without(key);
  const q = state.q.map((one) => (one === key ? other : one));
  change({ ...next, q, join: groupOf(key) === key ? join : [...join, edit(other, groupOf(key))], focus: "" });
};
