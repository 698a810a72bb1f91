// Text from the user's documents.

import { h } from "../shared/dom.js";

/** How much of a sentence may stand before its term, where only two lines show. */
const LEAD_IN = 28;

/** The text with its marks, which count code points, as Python does. */
export function marked(text, marks) {
  const characters = Array.from(text);
  const slice = (start, end) => characters.slice(start, end).join("");
  const parts = marks.map(([start, end], place) => [
    slice(marks[place - 1]?.[1] ?? 0, start),
    h("mark", {}, slice(start, end)),
  ]);
  return [parts, slice(marks.at(-1)?.[1] ?? 0)];
}

/** A sentence that came without marks, from shortly before the term. Its words may have other endings there. */
export function around(sentence, term, leadIn = LEAD_IN) {
  const stem = (word) => word.slice(0, Math.max(4, word.length - 2));
  const words = term.match(/[\p{L}\p{N}]+/gu) ?? [];
  const found = new RegExp(`(?<!\\p{L})${words.map((word) => `${stem(word)}\\p{L}*`).join("[^\\p{L}]*")}`, "iu").exec(
    sentence,
  );
  if (!found) return sentence;
  const start = found.index > leadIn ? sentence.indexOf(" ", found.index - leadIn) + 1 : 0;
  const before =
    start > 0 && start <= found.index ? `… ${sentence.slice(start, found.index)}` : sentence.slice(0, found.index);
  return [before, h("mark", {}, found[0]), sentence.slice(found.index + found[0].length)];
}

export const titleOf = ({ id, title, url }) => title || url || id;

/** Only http and https make a link: an address such as javascript: would run in this page. */
export const isWebAddress = (url) => /^https?:\/\//i.test(url ?? "");
