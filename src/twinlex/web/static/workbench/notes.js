// The model words its notes and its evidence in English. Whatever has no rule here stays so.

import { locale } from "../shared/i18n.js";

const GERMAN = [
  [/Read "(.*?)" as/g, "„$1“ gelesen als"],
  [/"([^"]*)" is not in the corpus, and was inferred from/g, "„$1“ steht nicht im Korpus. Erschlossen aus:"],
  [/its translation,/g, "der Übersetzung"],
  [/its spelling/g, "der Schreibung"],
  [
    /Took "(.*?)" as (\w+)\. For the \w+ word, ask for "(.*?)"\./g,
    "„$1“ gibt es in beiden Sprachen. Die andere Lesart: „$3“.",
  ],
  [/Searched for:/g, "Gesucht wurde nach:"],
  [/Not known, and left out:/g, "Unbekannt und ausgelassen:"],
  [/^similar contexts$/, "ähnliche Kontexte"],
  [/^similar spelling$/, "ähnliche Schreibung"],
  [/^matching parts$/, "passende Wortteile"],
  [/^related words agree$/, "verwandte Wörter stimmen überein"],
  [/^best both ways$/, "in beiden Richtungen die beste"],
];

export const localised = (note) =>
  locale === "de" ? GERMAN.reduce((text, [english, german]) => text.replace(english, german), note) : note;
