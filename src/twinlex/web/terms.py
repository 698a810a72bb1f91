"""Terms in a request. "Mutter" and "Gift" exist in both languages, so a term may name its own: "de:Mutter"."""

from dataclasses import dataclass

from twinlex.model import Model


@dataclass(frozen=True)
class TermEntry:
    term: str
    language: str | None
    """None for a term that names no language and that the model cannot read."""
    count: int


def look_up(model: Model, term: str) -> TermEntry:
    """The term in the language that the model takes it for, and as the corpus writes it if it is there."""
    spelling, languages = model.parser.scope(term, model.languages)
    understood = model.engine.term(spelling, languages)
    named = languages if len(languages) == 1 else model.engine.listed(spelling, languages)
    if language := understood.reading.language if understood else next(iter(named), None):
        vocabulary = model.space(language).vocabulary
        if (row := vocabulary.find(spelling, model.rules)) is not None:
            return TermEntry(vocabulary.labels[row], language, int(vocabulary.counts[row]))
    return TermEntry(spelling, language, 0)


def other_reading(model: Model, entry: TermEntry) -> str | None:
    """The other language, if the spelling is a word of its own there too: "die", "Last"."""
    if entry.language is None:
        return None
    other = next(one for one in model.languages if one != entry.language)
    if model.rules.key(entry.term) in model.space(other).rules.stopwords:
        return other
    understood = model.parser.term(entry.term, model.languages)
    note = understood.note if understood else None
    return other if note and any(part["kind"] == "both_languages" for part in note.parts) else None


def sample_terms(model: Model, each: int = 2) -> list[TermEntry]:
    """Frequent terms of the glossary. Phrases and long words come first, as they tend to be technical."""
    if model.glossary is None:
        return []
    ranked = []
    for pair in model.glossary.pairs:
        entries = [look_up(model, f"{one}:{text}") for one, text in zip(model.glossary.languages, pair, strict=True)]
        if rarer := min(entry.count for entry in entries):
            ranked.append(((" " in "".join(pair), max(map(len, pair)) > 12, rarer), entries))
    ranked.sort(key=lambda item: item[0], reverse=True)
    return list(dict.fromkeys(entries[place % 2] for place, (_, entries) in enumerate(ranked[: 2 * each])))
