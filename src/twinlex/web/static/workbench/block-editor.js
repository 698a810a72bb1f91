// The blocks on the page. A term moves by dragging, or by its menu.

import { h } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";
import { blocks, move, takeOut } from "./blocks.js";
import { lookCloser } from "./focus.js";
import { openMenu } from "./menu.js";
import { keyOf, tone } from "./terms.js";
import { enter, lookUp, pieces } from "./typing.js";

const NAMED = 2;
let dragged = null;

/** The attributes that let an element be dragged into a block. */
export const draggable = (term, from) => ({
  draggable: true,
  ondragstart: (event) => {
    dragged = { term, from };
    event.dataTransfer.setData("text/plain", term.term);
  },
  ondragend: () => (dragged = null),
});

const dropTarget = (block) => ({
  ondragover: (event) => {
    if (!dragged || dragged.from === block) return;
    event.preventDefault();
    event.currentTarget.classList.add("over");
  },
  ondragleave: (event) => event.currentTarget.classList.remove("over"),
  ondrop: (event) => {
    if (!dragged) return;
    event.preventDefault();
    event.currentTarget.classList.remove("over");
    move(dragged.term, dragged.from, block);
    dragged = null;
  },
});

function title({ not, terms }) {
  const names = terms.slice(0, NAMED).map(({ term }) => term);
  return `${not ? `${t("not")} ` : ""}${names.join(", ")}${terms.length > NAMED ? " …" : ""}`;
}

/** The menu items that put a term into a block. */
export const destinations = (term, from) => [
  ...blocks
    .filter(({ groups }) => groups.length && groups[0] !== from?.groups[0])
    .map((block) => [t("intoBlock", title(block)), () => move(term, from, block)]),
  [t("intoNewBlock"), () => move(term, from, { not: false })],
  [t("exclude"), () => move(term, from, { not: true })],
];

/** `counts` is what /api/counts says, if there is an index. */
export function blockEditor(shown, counts) {
  return [
    h(
      "ol",
      { class: "blocks" },
      shown.map((one, place) => block(one, place, counts?.blocks[place])),
    ),
    h(
      "div",
      { class: "new-blocks" },
      [false, true].map((not) =>
        h("div", dropTarget({ not }), termField({ not }, t(not ? "newExcluded" : "newBlock"))),
      ),
    ),
  ];
}

function block(one, place, counts) {
  const operator = one.not ? "not" : place > 0 ? "and" : "anyOf";
  return h(
    "li",
    { class: `block ${one.not ? "excluded" : ""}`, ...(one.groups.length && dropTarget(one)) },
    h("h3", {}, t(operator), counts && h("span", { class: "count" }, t("hits", counts.hits))),
    h(
      "ul",
      {},
      one.terms.map((term, at) => pill(term, one, counts?.terms[at])),
      one.groups.length > 0 && h("li", { class: "another" }, termField(one, t("orTerm"), t("addToBlock", title(one)))),
    ),
  );
}

function pill(term, from, hits) {
  const items = () => [
    [t("lookCloser"), () => lookCloser(keyOf(term))],
    ...destinations(term, from),
    [t("takeOut"), () => takeOut(term, from)],
  ];
  const kind = `${tone(term.language)} ${term.chosen ? "chosen" : ""} ${hits === 0 ? "unfound" : ""}`;
  return h(
    "li",
    { class: `pill ${kind}`, ...draggable(term, from) },
    h(
      "button",
      { lang: term.language, "aria-haspopup": "menu", onclick: (event) => openMenu(event.currentTarget, items()) },
      h("span", {}, term.term),
      hits !== undefined && h("span", { class: "count" }, number(hits)),
    ),
    iconButton("cross", t("removeTerm", term.term), { tabindex: -1, onclick: () => takeOut(term, from) }),
  );
}

function termField(into, placeholder, label = placeholder) {
  const key = `field ${into.not} ${into.groups?.[0]}`;
  const field = h("input", { type: "text", placeholder, "aria-label": label, "data-key": key, autocapitalize: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    const text = field.value;
    field.value = "";
    for (const piece of pieces(text)) enter(async () => move(await lookUp(piece.text), null, into));
  };
  return h("form", { onsubmit }, field);
}
