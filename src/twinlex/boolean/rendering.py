"""Blocks, written in one database's syntax and within its limits."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from twinlex.boolean.blocks import Block, BlockTerm, BooleanQuery, QueryNote, listing
from twinlex.boolean.databases import Database
from twinlex.boolean.truncation import Patterns
from twinlex.lexicon.phrases import WORD
from twinlex.model import Model

_LEAST_BEFORE_WILDCARD = 3


@dataclass(frozen=True)
class Clause:
    """One word or phrase in one field."""

    block: int
    field: str
    pattern: str
    language: str
    rank: int
    """How far down its block's terms of that language it stands, and down that term's forms."""


def render(model: Model, blocks: Sequence[Block], database: Database) -> BooleanQuery:
    clauses = _clauses(model, blocks, database)
    kept = _within_limits(clauses, database)
    notes = [*_overlaps(blocks), *_limit_notes(clauses, kept, database)]
    groups = [[one for one in kept if one.block == place] for place in range(len(blocks))]
    required = [group for group, block in zip(groups, blocks, strict=True) if group and not block.excluded]
    excluded = _distinct([one for one in kept if blocks[one.block].excluded])
    if not required:
        notes.append(QueryNote("nothing_required", "A query needs at least one term to search for."))
    query = _written(required, excluded, database) if required else ""
    return BooleanQuery(database.name, query, tuple(blocks), tuple(notes))


def _clauses(model: Model, blocks: Sequence[Block], database: Database) -> list[Clause]:
    """Scarce wildcards go first to the user's own, and then to each block's first terms."""
    wanted = {
        word for block in blocks if not block.excluded for one in block.terms for word in WORD.findall(one.term.lower())
    }
    entries = []
    for place, block in enumerate(blocks):
        ranks: Counter[str] = Counter()
        for term in block.terms:
            for language in [model.space(term.language).language] if term.language else model.languages:
                entries.append((place, term, language, ranks[language]))
                ranks[language] += 1
    wildcards = database.most_wildcards or math.inf
    patterns = {}
    for entry in sorted(entries, key=lambda entry: (not entry[1].term.endswith("*"), entry[3])):
        place, term, language, _ = entry
        spared = wanted if blocks[place].excluded else set()
        patterns[entry] = _patterns(model, term, language, database, wildcards, spared)
        wildcards -= "".join(patterns[entry]).count("*")
    clauses = [
        Clause(place, database.field(language), pattern, language, rank + later)
        for place, term, language, rank in entries
        for later, pattern in enumerate(patterns[place, term, language, rank])
    ]
    return [one for place in range(len(blocks)) for one in _distinct([one for one in clauses if one.block == place])]


def _patterns(
    model: Model, term: BlockTerm, language: str, database: Database, wildcards: float, spared: set[str]
) -> list[str]:
    text = database.unsearchable.sub(" ", unicodedata.normalize("NFC", term.term)).strip(" -")
    if not (words := WORD.findall(text)):
        return []
    may_truncate = text.isalnum() or database.wildcards_in_phrases
    if term.term.endswith("*") and may_truncate and wildcards >= 1:
        return [text + "*" if text[-1].isalnum() and len(words[-1]) >= _LEAST_BEFORE_WILDCARD else text]
    if database.endings == "leave" or term.language is None:
        return [text]
    forms = Patterns(model, text, language)
    if database.endings == "truncate" and may_truncate:
        truncated = forms.truncated(spared)
        if "".join(truncated).count("*") <= wildcards:
            return [text, *truncated] if database.repeats_truncated else truncated
    return forms.listed()


def _distinct(clauses: Sequence[Clause]) -> list[Clause]:
    first: dict[tuple[str, str], Clause] = {}
    for one in clauses:
        first.setdefault((one.field, one.pattern.lower()), one)
    return list(first.values())


def _within_limits(clauses: Sequence[Clause], database: Database) -> list[Clause]:
    """Every block keeps its first clause, even past the limits: without it, the query would ask something else."""
    kept = list({one.block: one for one in reversed(clauses)}.values())
    for one in sorted(clauses, key=lambda one: one.rank):
        if one not in kept and _fits([*kept, one], database):
            kept.append(one)
    return [one for one in clauses if one in kept]


def _fits(clauses: Sequence[Clause], database: Database) -> bool:
    return (
        len(clauses) <= (database.most_terms or math.inf)
        and max(Counter(one.field for one in clauses).values(), default=0) <= (database.most_in_field or math.inf)
        and max(Counter(one.block for one in clauses).values(), default=0) <= (database.most_in_block or math.inf)
    )


def _limit_notes(clauses: Sequence[Clause], kept: Sequence[Clause], database: Database) -> Iterator[QueryNote]:
    limits = {"all": database.most_terms, "a field": database.most_in_field, "a block": database.most_in_block}
    takes = f"{database.title} takes {' and '.join(f'{n} terms in {where}' for where, n in limits.items() if n)}"
    if not _fits(kept, database):
        yield QueryNote("too_long", f"{takes}, and will refuse this query. Use fewer blocks.", database.title)
    elif dropped := tuple(BlockTerm(one.pattern, one.language) for one in clauses if one not in kept):
        yield QueryNote("left_out", f"{takes}. Left out: {listing(dropped)}.", database.title, dropped)


def _overlaps(blocks: Sequence[Block]) -> Iterator[QueryNote]:
    for first, second in combinations(sorted(blocks, key=lambda block: block.excluded), 2):
        if first.excluded:
            continue
        theirs = {one.term.lower() for one in second.terms}
        if second.excluded:
            if both := tuple(one for one in second.terms if one.stands_in(first.terms)):
                yield QueryNote("contradiction", f"Both searched for and excluded: {listing(both)}.", terms=both)
        elif both := tuple(one for one in first.terms if one.term.lower() in theirs):
            yield QueryNote("shared", f"In two blocks, and so enough for both: {listing(both)}.", terms=both)


def _written(required: Sequence[Sequence[Clause]], excluded: Sequence[Clause], database: Database) -> str:
    """Engines disagree on precedence, so brackets always spell it out, and what is excluded comes last."""
    alone = len(required) == 1 and not excluded
    query = database.conjunction.join(_any_of(group, database, bare=alone) for group in required)
    if not excluded:
        return query
    if database.brackets_before_negation and len(required) > 1:
        query = f"({query})"
    groups = [[one] for one in excluded] if database.negates_each_term else [excluded]
    return database.negation.join([query, *(_any_of(group, database) for group in groups)])


def _any_of(clauses: Sequence[Clause], database: Database, *, bare: bool = False) -> str:
    if database.groups_by_field:
        parts = [
            f"{field}({' OR '.join(database.spell(one.pattern) for one in clauses if one.field == field)})"
            for field in dict.fromkeys(one.field for one in clauses)
        ]
    else:
        parts = [one.field + database.spell(one.pattern) for one in clauses]
    joined = " OR ".join(parts)
    if database.block:
        return database.block.format(joined)
    return joined if bare or len(parts) == 1 else f"({joined})"
