"""How much of a glossary a corpus or a model can use."""

from collections.abc import Mapping
from dataclasses import dataclass

from twinlex.glossary.pairs import Glossary
from twinlex.lang.codes import language_name
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary


@dataclass(frozen=True)
class Coverage:
    pairs: int
    covered: int
    """Pairs whose two terms are known."""
    unknown: dict[str, list[str]]
    """Terms, by language."""
    merged: list[tuple[str, ...]]
    """Spellings that are one term under the text rules, such as "Weg" and "weg"."""

    def __str__(self) -> str:
        lines = [f"{self.covered:,} of {self.pairs:,} pairs are covered ({self.covered / max(1, self.pairs):.0%})."]
        lines += [f"Unknown in {language_name(code)}: {_some(terms)}" for code, terms in self.unknown.items() if terms]
        if self.merged:
            lines.append(f"Taken as one term: {_some([' = '.join(spellings) for spellings in self.merged])}")
        return "\n".join(lines)


def coverage(glossary: Glossary, vocabularies: Mapping[str, Vocabulary], rules: TextRules) -> Coverage:
    """A term is known if it, or each of its words, is in the vocabulary of its language."""
    unknown: dict[str, dict[str, None]] = {language: {} for language in glossary.languages}
    spellings: dict[tuple[str, str], dict[str, None]] = {}
    for pair in glossary.pairs:
        for term, language in zip(pair, glossary.languages, strict=True):
            spellings.setdefault((language, rules.key(term)), {})[term] = None
            if not _is_known(term, vocabularies[language], rules):
                unknown[language][term] = None
    first, second = unknown.values()
    return Coverage(
        len(glossary),
        sum(left not in first and right not in second for left, right in glossary.pairs),
        {language: list(terms) for language, terms in unknown.items()},
        [tuple(terms) for terms in spellings.values() if len(terms) > 1],
    )


def _is_known(term: str, vocabulary: Vocabulary, rules: TextRules) -> bool:
    words = [term] if vocabulary.find(term, rules) is not None else rules.tokens(term)
    return bool(words) and all(vocabulary.find(word, rules) is not None for word in words)


def _some(terms: list[str], shown: int = 5) -> str:
    return ", ".join(terms[:shown]) + (f" and {len(terms) - shown:,} more." if len(terms) > shown else ".")
