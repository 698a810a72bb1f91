// A menu below a button.

import { h } from "../shared/dom.js";

const GAP = 6;

/** Each item is a label and what to do. */
export function openMenu(button, items) {
  const item = ([label, action]) =>
    h("button", { role: "menuitem", onclick: () => (menu.hidePopover(), action()) }, label);
  const menu = h("div", { class: "menu", role: "menu", popover: "auto", onkeydown }, items.map(item));
  menu.addEventListener("toggle", ({ newState }) => newState === "closed" && menu.remove());
  (button.closest("dialog") ?? document.body).append(menu); // All outside an open dialog is inert.
  menu.showPopover();
  const { left, top, bottom } = button.getBoundingClientRect();
  const fitsBelow = bottom + GAP + menu.offsetHeight <= innerHeight;
  menu.style.left = `${Math.max(GAP, Math.min(left, innerWidth - menu.offsetWidth - 2 * GAP))}px`;
  menu.style.top = `${fitsBelow ? bottom + GAP : Math.max(GAP, top - GAP - menu.offsetHeight)}px`;
  menu.firstChild.focus();
}

function onkeydown(event) {
  const items = [...event.currentTarget.children];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Tab") event.currentTarget.hidePopover();
  if (!step) return;
  event.preventDefault();
  items.at((items.indexOf(event.target) + step) % items.length).focus();
}
