// The page's own language. Each string is a pair: English, then German.

const preferred = localStorage.getItem("twinlex.locale") ?? navigator.language;
export const locale = preferred.startsWith("de") ? "de" : "en";

const strings = {
  offline: [
    "The server does not answer. Is twinlex serve still running?",
    "Der Server antwortet nicht. Läuft twinlex serve noch?",
  ],
  theme: ["Switch between light and dark", "Zwischen Hell und Dunkel wechseln"],
  otherLocale: ["Deutsch", "English"],
};

export const addStrings = (more) => Object.assign(strings, more);

/** A string, with {0}, {1} and so on replaced by the values. */
export const t = (name, ...values) =>
  strings[name][locale === "de" ? 1 : 0].replace(/\{(\d)\}/g, (_, place) => values[place]);

export function switchLocale() {
  localStorage.setItem("twinlex.locale", locale === "de" ? "en" : "de");
  location.reload();
}

export const number = (value, options) => value.toLocaleString(locale, options);
export const percent = (share) => number(share, { style: "percent" });
export const decimal = (value) => number(value, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

const languageNames = new Intl.DisplayNames(locale, { type: "language" });
export const languageName = (code) => languageNames.of(code);
