// What every page has: strings and icons in its HTML, and the switches for language and theme.

import { $, h } from "./dom.js";
import { locale, switchLocale, t } from "./i18n.js";
import { icon, iconButton } from "./icons.js";

export function setUpFrame() {
  document.documentElement.lang = locale;
  const each = (attribute, apply) =>
    document.querySelectorAll(`[${attribute}]`).forEach((element) => apply(element, element.getAttribute(attribute)));
  each("data-text", (element, name) => element.prepend(t(name)));
  each("data-label", (element, name) => (element.ariaLabel = element.title = t(name)));
  each("data-icon", (element, name) => element.prepend(icon(name)));
  $("#switches").append(
    h(
      "button",
      { class: "button quiet", lang: locale === "de" ? "en" : "de", onclick: switchLocale },
      t("otherLocale"),
    ),
    iconButton("theme", t("theme"), { onclick: switchTheme }),
  );
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("twinlex.theme", dataset.theme);
}
