// Building the page. Strings always become text nodes, so nothing from a corpus or a query can turn into markup.

export const $ = (selector) => document.querySelector(selector);

export const h = (tag, ...rest) => build(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

function build(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter(Boolean);

/** Replace an element's children. The focus, and text being typed, return to the same `data-key`, or else the focus to the same place. */
export function fill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, a[href], input, select, [tabindex]")];
  const place = controls().indexOf(document.activeElement);
  const key = document.activeElement?.dataset.key;
  const typed = document.activeElement?.value;
  element.replaceChildren(...present(children));
  if (place < 0) return;
  const now = controls();
  const same = now.find((control) => key && control.dataset.key === key);
  if (same?.type === "text") same.value = typed;
  (same ?? now[place] ?? now.at(-1))?.focus({ preventScroll: true });
}

/** Whether a key press is free for a shortcut. */
export const isShortcut = (event) =>
  !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.matches("input[type=text], textarea, select");

let toastTimer;

export function toast(message) {
  const element = $("#toast");
  // An open dialog covers all that is outside it.
  ([...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body).append(element);
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 4000);
}
