// A term is a language and a spelling. Its key, in the address and the API, is "de:Mutter".

import { h } from "../shared/dom.js";
import { languageName } from "../shared/i18n.js";

/** What /api/info says, filled in before anything is drawn. */
export const model = {};

export const keyOf = ({ term, language }) => (language ? `${language}:${term}` : term);

export const alike = (a, b) => a?.toLowerCase() === b?.toLowerCase();

export function termOf(key) {
  const language = model.languages.find((code) => key.startsWith(`${code}:`));
  return { term: language ? key.slice(language.length + 1) : key, language };
}

export const otherLanguage = (language) => model.languages.find((code) => code !== language);

/** The class that gives a language its colour. */
export const tone = (language) => ["first", "second"][model.languages.indexOf(language)] ?? "";

export const tag = (language) =>
  language && h("span", { class: `tag ${tone(language)}`, title: languageName(language) }, language);

export const languageLabel = (language) => h("span", { class: `language ${tone(language)}` }, languageName(language));
