import { h } from "../shared/dom.js";

/** A link to copy. The clipboard is closed to pages without HTTPS, so a click selects it instead. */
export const linkField = (label, address) =>
  h(
    "label",
    {},
    h("span", { class: "muted" }, label),
    h("input", {
      class: "field",
      type: "text",
      readonly: "",
      value: new URL(address, location.href).href,
      onfocus: ({ target }) => target.select(),
    }),
  );
