"""A glossary, once read."""

from dataclasses import dataclass

from twinlex.errors import InputError


@dataclass(frozen=True)
class Glossary:
    languages: tuple[str, str]
    pairs: tuple[tuple[str, str], ...] = ()
    """Distinct pairs as people write them, in the order of `languages`."""
    rejected: tuple[tuple[str, str], ...] = ()
    """Pairs that a user marked as wrong."""
    learned: tuple[tuple[str, str], ...] = ()
    """Those of `pairs` that a model supplied, even if a user then accepted them. They cannot test a model."""

    def __len__(self) -> int:
        return len(self.pairs)

    def oriented(self, source: str, target: str) -> "Glossary":
        """The same glossary with `source` first."""
        if (source, target) == self.languages:
            return self
        if (target, source) != self.languages:
            raise InputError(f"The glossary pairs {' and '.join(self.languages)}, not {source} and {target}.")
        kinds = (self.pairs, self.rejected, self.learned)
        return Glossary((source, target), *(tuple((right, left) for left, right in pairs) for pairs in kinds))

    def __add__(self, other: "Glossary") -> "Glossary":
        """Both glossaries. Where they disagree about a pair, the second one holds."""
        other = other.oriented(*self.languages)
        rejected = {spelling(pair): pair for pair in (*self.rejected, *other.rejected)}
        for pair in other.pairs:
            rejected.pop(spelling(pair), None)
        pairs = tuple(pair for pair in dict.fromkeys((*self.pairs, *other.pairs)) if spelling(pair) not in rejected)
        supplied = set(map(spelling, (*self.learned, *other.learned)))
        learned = tuple(pair for pair in pairs if spelling(pair) in supplied) if supplied else ()
        return Glossary(self.languages, pairs, tuple(rejected.values()), learned)


def spelling(pair: tuple[str, str]) -> tuple[str, ...]:
    """Equal for pairs that differ in letter case or hyphens alone."""
    return tuple(term.lower().replace("-", " ") for term in pair)
