// Where the leads come from: the brief, or else the chosen terms.

import { get } from "../shared/api.js";
import { question, scouted } from "./brief.js";
import { remembered } from "./panel.js";
import { revision, state } from "./state.js";
import { model } from "./terms.js";

export const forBrief = () => Boolean(state.brief) && !(state.refined && state.q.length);

/** What the leads depend on, or null if there is nothing to ask. */
export function neighbourhood() {
  const { q, avoid, breadth, k } = state;
  const rising = model.documents && state.rising;
  return forBrief() ? question() : q.length ? { asked: { q, avoid, breadth, k, rising }, revision } : null;
}

/** An answer as from /api/suggest. */
export const leads = remembered(async (wanted) => {
  if (!wanted.brief) return get("suggest", wanted.asked);
  const answer = await scouted(wanted);
  return { ...answer, results: answer.leads };
});
