// The page's own language. Each string is a pair: English, then German.

const preferred = localStorage.getItem("twinlex.locale") ?? navigator.language;
export const locale = preferred.startsWith("de") ? "de" : "en";

const strings = {
  offline: [
    "The server does not answer. Is twinlex serve still running?",
    "Der Server antwortet nicht. Läuft twinlex serve noch?",
  ],
  "status.401": [
    "The server no longer takes this page’s token. Open the link that it printed.",
    "Der Server nimmt das Token dieser Seite nicht mehr an. Öffnen Sie den Link, den er ausgegeben hat.",
  ],
  "status.403": ["This link does not allow that.", "Dieser Link berechtigt dazu nicht."],
  "status.404": ["This server does not offer that.", "Das bietet dieser Server nicht an."],
  "status.413": ["That is too large for the server.", "Das ist zu groß für den Server."],
  "status.422": ["The server cannot use this input.", "Mit dieser Eingabe kann der Server nichts anfangen."],
  "status.503": [
    "The server is too busy, or cannot read or store its data.",
    "Der Server ist überlastet oder kann seine Daten nicht lesen oder speichern. Sein Terminal nennt den Grund.",
  ],
  "status.other": ["The server reports error {0}.", "Der Server meldet den Fehler {0}."],
  theme: ["Switch between light and dark", "Zwischen Hell und Dunkel wechseln"],
  otherLocale: ["Deutsch", "English"],
};

export const addStrings = (more) => Object.assign(strings, more);
export const hasString = (name) => name in strings;

/** A string, with {0}, {1} and so on replaced by the values. "{0} hit|{0} hits" is for one and for any other number. */
export function t(name, ...values) {
  const [one, other = one] = strings[name][locale === "de" ? 1 : 0].split("|");
  const written = (value) => (typeof value === "number" ? number(value) : value);
  return (values[0] === 1 ? one : other).replace(/\{(\d)\}/g, (_, place) => written(values[place]));
}

export function switchLocale() {
  localStorage.setItem("twinlex.locale", locale === "de" ? "en" : "de");
  location.reload();
}

export const number = (value, options) => value.toLocaleString(locale, options);
export const percent = (share) => number(share, { style: "percent" });
export const decimal = (value) => number(value, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

const languageNames = new Intl.DisplayNames(locale, { type: "language" });
export const languageName = (code) => languageNames.of(code);
