// The query's blocks. The server fills a block for each group of chosen terms, so that decisions count at once.
// The user's edits lie over that: `put` adds a term to a group's block as it stands, and `drop` takes one out.

import { post } from "../shared/api.js";
import { add, choose, edit, edits, groupOf, groupsOf, isChosen, remove } from "./choices.js";
import { remembered } from "./panel.js";
import { change, revision, state } from "./state.js";
import { alike, keyOf, termOf } from "./terms.js";

/** Leads are alternatives, so they gather in one block. */
const LEADS = "leads";
const MAX_TERMS = 50;

/** The blocks that were made last. */
export let blocks = [];

/** The server would take a comma for a synonym, and a longer phrase for a sentence. */
function concept(key) {
  const { term, language } = termOf(key);
  return keyOf({ term: /, |\s.*\s/.test(term) ? `"${term.replaceAll('"', "")}"` : term, language });
}

const expand = remembered(async ({ wanted, unwanted }) => {
  const concepts = (groups) => groups.map(({ keys }) => keys.map(concept).join(", "));
  const { blocks: filled, notes } = await post("query", { concepts: concepts(wanted), not: concepts(unwanted) });
  // The server corrects spellings and merges synonyms, so a group's block is the one that has its term earliest.
  const place = (key, { terms }) => {
    const { term, language } = termOf(key);
    const read = notes.find(({ code, about }) => code === "read_as" && about === term)?.terms[0].term ?? term;
    return terms.findIndex((one) => alike(one.term, read) && (one.language ?? language) === (language ?? one.language));
  };
  const named = filled.map(({ not, terms }) => ({ not, terms, groups: [] }));
  for (const { name, keys } of [...wanted, ...unwanted]) {
    const excluded = unwanted.some((group) => group.name === name);
    const holding = named.filter((block) => block.not === excluded && place(keys[0], block) >= 0);
    const [block] = holding.toSorted((a, b) => place(keys[0], a) - place(keys[0], b));
    block?.groups.push(name);
    for (const key of block ? keys : []) Object.assign(block.terms[place(key, block)] ?? {}, { chosen: key });
  }
  return { named, notes };
});

function edited(block, { put, drop }) {
  const ours = (pairs) => pairs.filter(([, group]) => block.groups.includes(group)).map(([key]) => key);
  const present = block.terms.map(keyOf);
  const added = ours(put).filter((key) => !present.includes(key));
  const kept = block.terms.filter((term) => term.chosen || !ours(drop).includes(keyOf(term)));
  return {
    ...block,
    terms: [...added.map(termOf), ...kept].toSorted((a, b) => !a.chosen - !b.chosen).slice(0, MAX_TERMS),
  };
}

/** As the HTTP API takes them. */
export const plain = (some) =>
  some.map(({ not, terms }) => ({ not, terms: terms.map(({ term, language }) => ({ term, language })) }));

/** All that the blocks depend on. */
export const ingredients = () => ({
  groups: { wanted: groupsOf("q"), unwanted: groupsOf("avoid"), revision },
  put: edits("put"),
  drop: edits("drop"),
});

export async function makeBlocks(asked) {
  const { named, notes } = await expand(asked.groups);
  const made = named.map((block) => edited(block, asked));
  if (JSON.stringify(asked) === JSON.stringify(ingredients())) blocks = made;
  // A note that is about no term is about the blocks before their edits.
  return { blocks: made, notes: notes.filter(({ about }) => about !== null) };
}

export const makeQuery = remembered(async ({ asked, database }) => {
  const made = await makeBlocks(asked);
  const { query, notes } = await post("query", { blocks: plain(made.blocks), for: database });
  return { ...made, query, notes: [...made.notes, ...notes] };
});

export const blockWith = (text) => blocks.find(({ terms }) => terms.some(({ term }) => alike(term, text)));

/** A lead joins the block that it is a word for, or else the other leads. */
export function addLead(lead, relation) {
  const groups = groupsOf("q").filter(({ name }) => name !== LEADS);
  const home = blocks.find(({ not, terms }) => !not && terms.some((term) => keyOf(term) === lead))?.groups[0];
  const synonym = relation === "same" && groups.length === 1;
  add(lead, home ?? (synonym ? groups[0].name : LEADS));
}

/** A translation joins the block of its term, if that is in the query. */
export const addTranslation = (key, of) => (state.q.includes(of) ? add(key, groupOf(of)) : addLead(key));

/** Put a term, which is in the block `from` or in none, into a block. One without `groups` is a new one. */
export function move(term, from, { not, groups: [group] = [] }) {
  const key = term.chosen ?? keyOf(term);
  const leaving = from?.groups.map((name) => edit(key, name)) ?? [];
  if (!from || !group || isChosen(key)) return choose(key, not ? "avoid" : "q", group, leaving);
  const arriving = edit(key, group);
  change({
    put: [...state.put.filter((one) => !leaving.includes(one)), arriving],
    drop: [...state.drop.filter((one) => one !== arriving), ...leaving],
  });
}

export function takeOut(term, block) {
  if (term.chosen) return remove(term.chosen);
  const leaving = block.groups.map((name) => edit(keyOf(term), name));
  change({ put: state.put.filter((one) => !leaving.includes(one)), drop: [...state.drop, ...leaving] });
}
