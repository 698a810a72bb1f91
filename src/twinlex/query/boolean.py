"""Terms as a Boolean query for patent and literature databases."""

import re
from collections.abc import Iterable, Sequence

# Engines disagree on how to escape these, and none searches for punctuation, so inside a phrase they become spaces.
_UNQUOTABLE = re.compile(r'[\s\x00-\x1f"\\„“”‟«»＂*?]+')


def boolean_query(concepts: Sequence[Sequence[str]], avoided: Sequence[str] = ()) -> str:
    """Asks for one term of every concept, and for none of the avoided terms."""
    groups = [phrases for terms in concepts if (phrases := _phrases(terms))]
    excluded = _phrases(avoided)
    if not groups:
        return ""
    query = " OR ".join(groups[0]) if len(groups) == 1 else " AND ".join(map(_any_of, groups))
    if not excluded:
        return query
    # Engines also disagree on precedence, so it is always spelled out.
    return f"{_any_of(groups[0]) if len(groups) == 1 else f'({query})'} NOT {_any_of(excluded)}"


def _phrases(terms: Iterable[str]) -> list[str]:
    distinct: dict[str, str] = {}
    for term in terms:
        if any(character.isalnum() for character in term):
            phrase = _UNQUOTABLE.sub(" ", term).strip()
            distinct.setdefault(phrase.lower(), f'"{phrase}"')
    return list(distinct.values())


def _any_of(phrases: Sequence[str]) -> str:
    return phrases[0] if len(phrases) == 1 else f"({' OR '.join(phrases)})"
