// A whole document, with the chosen terms marked.

import { get } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { panel } from "./panel.js";
import { sheet } from "./sheets.js";
import { isWebAddress, marked, titleOf } from "./sources.js";
import { change, revision, watch } from "./state.js";
import { keyOf, tag, termOf, tone } from "./terms.js";

const MAX_TERMS = 50;
const PARAGRAPHS_A_PART = 50;
const body = $("#reader .body");
let marks = [];
let current = -1;

/** With `term`, the document is marked for that one alone. */
export const read = ({ id, language }, term = "") =>
  change({ document: keyOf({ term: id, language }), mark: term }, { opens: "document" });

/** A button that opens the document. Within an element of the class `opens`, a click anywhere does. */
export const opener = (found, label, term) =>
  h("button", { class: "source", title: label, onclick: () => read(found, term) }, label);

export function setUpReader() {
  const update = panel(body, load, draw);
  const prepare = () =>
    body.ariaBusy === "true" && [body, $("#reader-title"), $("#about-document")].forEach((one) => fill(one));
  watch(({ document: key, mark, q }) => key && update({ key, term: mark ? [mark] : q.slice(0, MAX_TERMS), revision }));
  sheet($("#reader"), "document", { prepare, cleared: { mark: "" } });
  $("#previous-mark").addEventListener("click", () => goTo(current - 1));
  $("#next-mark").addEventListener("click", () => goTo(current + 1));
  addEventListener("click", ({ target }) => {
    if (!target.closest("button, a, input") && getSelection().isCollapsed)
      target.closest(".opens")?.querySelector(".source").click();
  });
}

function load({ key, term }, signal) {
  const { term: id, language } = termOf(key);
  return get("document", { id, language, term }, signal);
}

function draw(found) {
  const { id, title, url, date, language } = found;
  const lines = paragraphs(found);
  const heading = lines[0]?.textContent === title ? [...lines.shift().childNodes] : titleOf(found);
  fill($("#reader-title"), heading);
  fill(
    $("#about-document"),
    tag(language),
    date && h("span", {}, date.slice(0, 10)),
    id !== titleOf(found) && h("span", {}, id),
    isWebAddress(url) &&
      h("a", { href: url, target: "_blank", rel: "noopener noreferrer", title: url }, t("original"), icon("outward")),
  );
  // The browser lays out only the parts in view, which keeps a book quick.
  const parts = Array.from({ length: Math.ceil(lines.length / PARAGRAPHS_A_PART) }, (_, place) =>
    h("div", {}, lines.slice(place * PARAGRAPHS_A_PART, (place + 1) * PARAGRAPHS_A_PART)),
  );
  fill(body, parts);
  body.lang = $("#reader-title").lang = language;
  $("#reader").className = `card ${tone(language)}`;
  body.scrollTop = 0;
  marks = [...$("#reader").querySelectorAll("mark")];
  goTo(0, "nearest");
}

function paragraphs({ text, marks: places }) {
  let [start, next] = [0, 0];
  return text.split("\n").flatMap((line) => {
    const end = start + Array.from(line).length;
    const ours = [];
    for (; next < places.length && places[next][0] < end; next++)
      ours.push(places[next].map((at) => Math.max(at - start, 0)));
    start = end + 1;
    return line.trim() ? [h("p", {}, marked(line, ours))] : [];
  });
}

function goTo(place, block = "center") {
  marks[current]?.classList.remove("current");
  current = (place + marks.length) % marks.length;
  $("#marks").hidden = marks.length === 0;
  if (marks.length === 0) return;
  $("#marks .count").textContent = t("markOf", number(current + 1), number(marks.length));
  marks[current].classList.add("current");
  marks[current].scrollIntoView({ block });
}
