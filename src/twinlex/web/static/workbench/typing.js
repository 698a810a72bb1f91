// What typed text means: one term, several, or a brief.

import { get } from "../shared/api.js";
import { toast } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { termOf } from "./terms.js";

const MAX_TERM_LENGTH = 190;
const MOST_WORDS_OF_A_TERM = 4;
const FEWEST_WORDS_OF_A_BRIEF = 3;
const QUOTED = /^["„“](.+)["“”]$/su;
// Not the comma of "1,3-butadiene", nor the dash of "Wärmeerzeugung und -speicherung", nor any in quotation marks.
const PIECES = /(?:["„“][^"„“”]*["“”]|\d,\d|\s(?:und|oder|bzw\.|and|or)\s-|(?!\s[-−]["„“\p{L}])[^,;\n])+/gu;
const OPERATORS = /["„“][^"„“”]*["“”]|\s+(AND NOT|AND|UND|OR|ODER|NOT|NICHT)\s+/gu;
const SEPARATORS = { AND: ", ", UND: ", ", OR: ", |", ODER: ", |", NOT: ", -", NICHT: ", -" };

let pending = Promise.resolve();

/** Act on something typed. In turn, so that terms arrive in the order in which they were typed. */
export function enter(action) {
  pending = pending.then(action).catch((error) => toast(error.message));
}

/** Resolves when all that was typed has arrived. */
export const entered = () => pending;

const words = (text) => text.split(/\s+/).length;

/** Scouts type the operators that they know from databases. Here they become a list, with a bar before an alternative. */
function asList(text) {
  const replaced = text.replace(OPERATORS, (all, operator) =>
    operator ? SEPARATORS[operator.split(" ").at(-1)] : all,
  );
  return replaced === text ? text : replaced.replace(/[()]/g, "");
}

/** The terms of a list. A minus sign in front excludes one, and an `alternative` shares a block with the one before. */
export const pieces = (text) =>
  (asList(text).match(PIECES) ?? [])
    .map((piece) => piece.trim().match(/^(\|)?([-−](?=["„“\p{L}]))?(.*)/su))
    .filter(([, , , rest]) => /[\p{L}\p{N}]/u.test(rest))
    .map(([, bar, minus, rest]) => ({
      text: rest.replace(QUOTED, "$1"),
      quoted: QUOTED.test(rest),
      avoided: Boolean(minus),
      alternative: Boolean(bar),
    }));

/** A sentence is a brief. So are three or four words on their own, unless the model knows them as a term. */
export async function isBrief(text) {
  const [first, ...others] = pieces(text);
  const isLong = (piece) => !piece.quoted && words(piece.text) > MOST_WORDS_OF_A_TERM;
  if (!first) return false;
  if ([first, ...others].some(isLong)) return true;
  if (others.length || first.quoted || first.avoided || words(first.text) < FEWEST_WORDS_OF_A_BRIEF) return false;
  const { count, listed } = await lookUp(first.text);
  return count === 0 && !listed;
}

export function checkedTerm(text) {
  const term = text.trim().replace(/\s+/g, " ");
  if (term.length > MAX_TERM_LENGTH) throw new Error(t("longTerm", MAX_TERM_LENGTH));
  if (!/[\p{L}\p{N}]/u.test(term)) throw new Error(t("noLetter"));
  return term;
}

/** The term with its language, as the corpus writes it. */
export async function lookUp(text) {
  const term = checkedTerm(text);
  const found = await get("term", { q: term }).catch(() => ({ term, count: 0 }));
  return term.endsWith("*") ? { ...found, term: termOf(term).term } : found;
}
