"""The synonym file of Solr, Elasticsearch and OpenSearch."""

import logging
import re
from collections.abc import Iterable

from twinlex.answers import Pair
from twinlex.exports.entries import Entries, some
from twinlex.exports.false_friends import FalseFriends
from twinlex.exports.inflected import inflected_forms
from twinlex.lang import language
from twinlex.model import Model

_SYNTAX = re.compile(r"[\\,=#]")

log = logging.getLogger("twinlex")

Rule = tuple[list[str], list[str]]
"""What a query says, and what it then searches for."""


def synonyms(entries: Entries, model: Model, *, one_way: bool) -> tuple[bytes, Entries]:
    """The file, and the pairs in it. With `one_way`, queries are in the first language and the field in the second.

    Each pair is a rule of its own. Longer rules would make "voltage" a synonym of "stress", by way of "Spannung".
    """
    friends = FalseFriends(model)
    lines: dict[str, Pair] = {}
    harmful, turned = [], []
    for pair in _effective(entries, one_way):
        # Lower case matches behind a lower-case filter whether or not the synonym filter is told to ignore case.
        sides = [
            [form.lower() for form in inflected_forms(term, code)]
            for term, code in zip(pair.terms, entries.languages, strict=True)
        ]
        rule = (sides[0], sides[0] + sides[1]) if one_way else _both_ways(sides, entries.languages, friends)
        if rule is None:
            harmful.append(pair)
        elif (line := _line(*rule)) not in lines:
            lines[line] = pair
            turned += [pair] if rule[0] != rule[1] and not one_way else []
    if harmful or turned:
        log.info(
            f"Pairs with a word that means something else in the other language: {len(harmful):,} left out, and "
            f"{len(turned):,} that work one way, such as: {some(harmful + turned)}. "
            "For a field in one language, --from keeps them all."
        )
    title = f"# Synonyms written by twinlex: {(' to ' if one_way else ', ').join(entries.languages)}"
    return "\n".join([title, *lines, ""]).encode(), Entries(entries.languages, list(lines.values()))


def _effective(entries: Entries, one_way: bool) -> list[Pair]:
    """The pairs that change a search, and for the better.

    A rule knows no language, so "Matrize, die" would match every German text. A term of symbols alone, which the
    standard tokeniser removes, makes Lucene refuse the whole file.
    """
    first, second = (language(code).stopwords for code in entries.languages)
    common = (first, second) if one_way else (first | second, first | second)
    kept: dict[tuple[str, ...], Pair] = {}
    harmful = []
    for pair in entries.pairs:
        terms = [term.lower() for term in pair.terms]
        if any(term in stops or not any(map(str.isalnum, term)) for term, stops in zip(terms, common, strict=True)):
            harmful.append(pair)
        elif terms[0] != terms[1]:
            kept.setdefault(tuple(terms), pair)
    if harmful:
        log.info(
            f"Left out {len(harmful):,} with a function word or a bare symbol on one side, such as: {some(harmful)}."
        )
    return list(kept.values())


def _both_ways(sides: list[list[str]], languages: tuple[str, str], friends: FalseFriends) -> Rule | None:
    """A false friend never sets a rule off, and is searched for only where it mostly has the meaning of the rule."""
    asked, searched = [], []
    for forms, code in zip(sides, languages, strict=True):
        if friends.misleads(forms[0], code):
            if not friends.mostly_means(forms[0], code):
                return None
            searched.append(forms[0])
        safe = [form for form in forms if not friends.misleads(form, code)]
        asked += safe
        searched += safe
    return (asked, searched) if asked else None


def _line(asked: list[str], searched: list[str]) -> str:
    return _listed(asked) if asked == searched else f"{_listed(asked)} => {_listed(searched)}"


def _listed(terms: Iterable[str]) -> str:
    return ", ".join(_SYNTAX.sub(r"\\\g<0>", term) for term in dict.fromkeys(terms))
