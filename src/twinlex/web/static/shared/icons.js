import { h, svg } from "./dom.js";

const PATHS = {
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  cross: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  check: "M3.5 8.5l3 3 6-7",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9zM10.4 10.4l3.1 3.1",
  copy: "M6 5.5h7v8H6zM3 10.5v-8h7",
  download: "M8 2.5v8M5 7.5l3 3 3-3M3 13.5h10",
  book: "M8 4.5c-1.5-1.2-3.5-1.5-6-1.2v9c2.5-.3 4.5 0 6 1.2c1.5-1.2 3.5-1.5 6-1.2v-9c-2.5-.3-4.5 0-6 1.2v9",
  theme: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  down: "M4.5 6.5L8 10l3.5-3.5",
  up: "M4.5 9.5L8 6l3.5 3.5",
  previous: "M9.5 4.5L6 8l3.5 3.5",
  next: "M6.5 4.5L10 8l-3.5 3.5",
  go: "M3 8h10M9 4l4 4-4 4",
  outward: "M5 11l6-6M6 5h5v5",
  upload: "M8 10.5v-8M5 5.5l3-3 3 3M3 10.5v3h10v-3",
  files: "M4 2.5h5l3 3v8H4zM9 2.5v3h3",
  pen: "M3 13l.6-3L11 2.6L13.4 5L6 12.4z",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: PATHS[name] }));

export const iconButton = (name, label, attributes) =>
  h(
    "button",
    { type: "button", class: `icon-button ${name}`, title: label, "aria-label": label, ...attributes },
    icon(name),
  );
