// What the server asks the user to check in a query, with its offers as buttons.

import { h } from "../shared/dom.js";
import { addStrings, hasString, languageName, t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { blockWith, move } from "./blocks.js";
import { keyOf, tone } from "./terms.js";

// {0} is what the note is about, {1} its terms, and {2} the first one's language.
addStrings({
  "query.read_as": ["Read “{0}” as {1}.", "„{0}“ gelesen als {1}."],
  "query.did_you_mean": ["“{0}” is searched as typed. Did you mean:", "„{0}“ wird wie getippt gesucht. Meinten Sie:"],
  "query.other_language": ["“{0}” is a word in {2} too:", "„{0}“ gibt es auch auf {2}:"],
  "query.other_meanings": ["Other meanings of “{0}”, left out:", "Andere Bedeutungen von „{0}“, nicht enthalten:"],
  "query.unsure": [
    "Check {1}: an unsure translation of “{0}”.",
    "Bitte prüfen: {1} ist eine unsichere Übersetzung von „{0}“.",
  ],
  "query.untranslated": ["No sure translation of “{0}”.", "Keine sichere Übersetzung für „{0}“."],
  "query.sentence": ["“{0}” became a block for each of {1}.", "Aus „{0}“ wurde je ein Block für {1}."],
  "query.merged": ["“{0}” means {1}, so they share a block.", "„{0}“ bedeutet {1}, daher ein gemeinsamer Block."],
  "query.not_excluded": [
    "Not excluded, since the query searches for it: {1}.",
    "Nicht ausgeschlossen, weil danach gesucht wird: {1}.",
  ],
  "query.shared": ["In two blocks, and so enough for both: {1}.", "Steht in zwei Blöcken und genügt für beide: {1}."],
  "query.contradiction": ["Both searched for and excluded: {1}.", "Zugleich gesucht und ausgeschlossen: {1}."],
  "query.left_out": [
    "{0} limits the number of terms. Left out: {1}.",
    "{0} begrenzt die Zahl der Begriffe. Ausgelassen: {1}.",
  ],
  "query.too_long": [
    "{0} will refuse so long a query. Use fewer blocks.",
    "{0} lehnt eine so lange Anfrage ab. Verwenden Sie weniger Blöcke.",
  ],
  "query.nothing_required": ["A query needs a term to search for.", "Eine Suchanfrage braucht einen Suchbegriff."],
});

const OFFERS = ["did_you_mean", "other_language", "other_meanings", "untranslated"];
const WARNINGS = ["contradiction", "left_out", "too_long"];

export function queryNotes(notes) {
  const distinct = new Map(notes.filter(stillHolds).map((one) => [`${one.code} ${one.about} ${one.text}`, one]));
  const ordered = [...distinct.values()].toSorted((a, b) => WARNINGS.includes(b.code) - WARNINGS.includes(a.code));
  return ordered.length > 0 && h("ul", { class: "notes muted" }, ordered.map(note));
}

const stillHolds = ({ code, terms }) => code !== "unsure" || blockWith(terms[0].term);

function note({ code, text, about, terms }) {
  const listed = terms.map(({ term }) => term).join(", ");
  const language = terms[0]?.language && languageName(terms[0].language);
  const block = OFFERS.includes(code) && blockWith(about);
  const offer = (term) =>
    h(
      "button",
      {
        class: `offer ${tone(term.language)}`,
        lang: term.language,
        title: t("addTerm", term.term),
        onclick: () => move(term, null, block),
      },
      icon("plus"),
      term.term,
    );
  const isNew = (term) => !block.terms.some((one) => keyOf(one) === keyOf(term));
  return h(
    "li",
    { class: WARNINGS.includes(code) ? "error" : null },
    hasString(`query.${code}`) ? t(`query.${code}`, about, listed, language) : text,
    block && terms.filter(isNew).map((term) => [" ", offer(term)]),
  );
}
