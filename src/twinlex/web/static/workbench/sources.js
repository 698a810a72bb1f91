// Text from the user's documents.

import { h } from "../shared/dom.js";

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

/** A document's title. It is a link only for http and https: an address such as javascript: would run in this page. */
export function source({ id, title, url }) {
  const name = title || url || id;
  return /^https?:\/\//i.test(url ?? "")
    ? h("a", { class: "source", href: url, target: "_blank", rel: "noopener noreferrer", title: url }, name)
    : h("span", { class: "source", title: name }, name);
}
