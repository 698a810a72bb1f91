// The model words its notes and its evidence in English, and names the kind of each note. These are their German.

import { locale } from "../shared/i18n.js";

export const NOTES = {
  read_as: "„{text}“ gelesen als {terms}.",
  inferred: "„{text}“ steht nicht im Korpus. Erschlossen aus: {terms}.",
  inferred_from_spelling: "„{text}“ steht nicht im Korpus und wurde aus der Schreibung erschlossen.",
  inferred_from_translation: "„{text}“ steht nicht im Korpus. Erschlossen aus der Übersetzung {terms}.",
  guesses: "„{text}“ ist unbekannt. Dies sind nur Vermutungen.",
  both_languages: "„{text}“ gibt es in beiden Sprachen. Die andere Lesart: „{ask}“.",
  searched_for: "Gesucht wurde nach: {terms}.",
  left_out: "Unbekannt und ausgelassen: {terms}.",
  nothing_known: "Keine bekannten Begriffe.",
  did_you_mean: "Meinten Sie {terms}?",
  not_in_index: "Kein Dokument passt, daher sind dies die Vorschläge des Modells.",
  none_recent: "Kein neueres Dokument passt.",
  none_rising: "Kein Begriff wächst schneller als die Sammlung.",
  undated: "Um zu sehen, was steigt, braucht es datierte Dokumente aus zwei Jahren.",
  brief_empty: "Die Aufgabe enthält keine Wörter.",
  brief_too_long: "Die Aufgabe ist zu lang. Nur ihr Anfang wurde gelesen.",
  brief_language:
    "Die Aufgabe scheint in einer Sprache geschrieben, die das Modell nicht kennt. Übersetzen Sie sie zuerst.",
  brief_unknown: "Das Modell kennt kaum ein Wort der Aufgabe.",
  brief_vague: "Die Aufgabe nennt nichts Bestimmtes. Schreiben Sie, worum es geht und was erreicht werden soll.",
  no_associations:
    "Dieses Modell hat keine Assoziationen gelernt, daher sind dies nur die nächsten Begriffe. Bauen Sie es neu auf.",
};

/** The API's fixed names for the kinds of evidence. */
export const EVIDENCE = {
  "similar contexts": "ähnliche Kontexte",
  "similar spelling": "ähnliche Schreibung",
  "matching parts": "passende Wortteile",
  "related words agree": "verwandte Wörter stimmen überein",
  "best both ways": "in beiden Richtungen die beste",
  "in the glossary": "im Glossar",
};

export function wordedNotes({ note, notes }) {
  if (locale !== "de" || !notes?.every(({ kind }) => kind in NOTES)) return note;
  return notes.map((one) => NOTES[one.kind].replace(/\{(\w+)\}/g, (_, name) => one[name])).join(" ");
}

export const wordedEvidence = (name) => (locale === "de" && EVIDENCE[name]) || name;
