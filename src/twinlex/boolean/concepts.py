"""From what a user typed to blocks: one for each concept."""

import re
from collections.abc import Sequence
from dataclasses import replace

from twinlex.boolean.blocks import LONGEST_TERM, MOST_BLOCKS, MOST_TERMS, Block, BlockTerm, QueryNote, listing
from twinlex.boolean.expansion import Expander, distinct
from twinlex.errors import InputError, LimitError
from twinlex.model import Model
from twinlex.query.resolver import Match
from twinlex.scouting import brief_concepts

_UNQUOTED = r'(?=(?:[^"]*"[^"]*")*[^"]*$)'
_SYNONYMS = re.compile(rf"(?:,|\s(?:OR|ODER))\s+{_UNQUOTED}")  # Not in "1,3-butadiene".
_OTHER_OPERATOR = re.compile(rf"\s(AND|UND|NOT|NICHT)\s{_UNQUOTED}")
_FEWEST_WORDS, _MOST_WORDS = 3, 5
"""Of a sentence, and of a name."""


def blocks_of(
    model: Model, wanted: Sequence[str | Block], unwanted: Sequence[str]
) -> tuple[list[Block], list[QueryNote]]:
    given = [one for one in wanted if isinstance(one, Block)]
    _check_sizes(len(wanted) + len(unwanted), [block.terms for block in given])
    expander = Expander(model)
    required = [terms for one in wanted if isinstance(one, str) for terms in _concepts(expander, one)]
    excluded = [_read(expander, _pieces(model, one)) for one in unwanted]
    _check_sizes(len(given) + len(required) + len(excluded), [*required, *excluded])

    def expanded(typed: list[BlockTerm], is_excluded: bool) -> Block:
        context = [term for other in required if other is not typed for term in other]
        context += [term for block in given if not block.excluded for term in block.terms[:1]]
        terms = expander.expanded(typed, context, is_excluded)
        return Block(tuple(terms[:MOST_TERMS]), is_excluded)

    blocks = _merged([(typed, expanded(typed, False)) for typed in required], expander.notes)
    searched = [term for block in (*given, *blocks) if not block.excluded for term in block.terms]
    blocks += [_sparing(searched, typed, expanded(typed, True), expander.notes) for typed in excluded]
    return [*given, *blocks], list(dict.fromkeys(expander.notes))


def _concepts(expander: Expander, text: str) -> list[list[BlockTerm]]:
    """The typed terms of one concept, or of each concept in a sentence."""
    model = expander.model
    pieces = _pieces(model, text)
    bare, languages = model.parser.scope(text, model.languages)
    if both := model.parser.coordinated(bare, languages):
        return [_read(expander, [f"{one.reading.language}:{one.text}" for one in both])]
    if not _may_be_sentence(model, pieces):
        return [_read(expander, pieces)]
    language = model.parser.language(bare, languages)
    found = brief_concepts(model, bare, language)
    stopwords = model.space(language).rules.stopwords
    words = model.rules.tokens(bare)
    is_name = len(words) <= _MOST_WORDS and stopwords.isdisjoint(words) and all(one.role != "aim" for one in found)
    if is_name or not (central := [one.text for one in found if one.central]):
        return [_read(expander, pieces)]
    terms = distinct([Expander(model).read(f"{language}:{one}") for one in central])
    note = f"Took a block for each main concept of the sentence: {listing(terms)}. Quotation marks keep it whole."
    expander.notes.append(QueryNote("sentence", note, text, tuple(terms)))
    return [[term] for term in terms]


def _pieces(model: Model, text: str) -> list[str]:
    model.parser.scope(text, model.languages)  # Refuses what is too long.
    if operator := _OTHER_OPERATOR.search(text):
        raise InputError(
            f"A concept cannot hold {operator[1]}. Give each concept on its own, and exclude with --not. "
            "Quotation marks keep a phrase whole."
        )
    pieces = [" ".join(piece.split()).rstrip(",") for piece in _SYNONYMS.split(text) if any(map(str.isalnum, piece))]
    if not pieces:
        raise InputError(f"A concept needs a letter or a digit, and {text[:40]!r} has none.")
    return pieces


def _read(expander: Expander, pieces: Sequence[str]) -> list[BlockTerm]:
    _check_sizes(1, [[BlockTerm(piece) for piece in pieces]])
    return distinct([expander.read(piece) for piece in pieces])


def _may_be_sentence(model: Model, pieces: Sequence[str]) -> bool:
    """Not a known term, a quotation, or a list of short synonyms."""
    texts = [model.parser.scope(piece, model.languages) for piece in pieces]
    lengths = [0 if text[0] in '"„“' or text.endswith("*") else len(model.rules.tokens(text)) for text, _ in texts]
    if len(pieces) > 1:
        return max(lengths) > _MOST_WORDS or pieces[-1].endswith("?")
    known = model.engine.listed(*texts[0]) or model.parser.term(*texts[0], Match.FORM)
    return lengths[0] >= _FEWEST_WORDS and not known


def _merged(concepts: Sequence[tuple[list[BlockTerm], Block]], notes: list[QueryNote]) -> list[Block]:
    """Two concepts are one if the block of each has what was typed for the other."""
    merged: list[tuple[list[BlockTerm], Block]] = []
    for typed, block in concepts:
        for place, (earlier, other) in enumerate(merged):
            if typed[0] in other.terms and earlier[0] in block.terms:
                terms = distinct([*earlier, *typed, *other.terms, *block.terms])
                merged[place] = earlier, Block(tuple(terms[:MOST_TERMS]))
                text = f'"{typed[0].term}" means the same as "{earlier[0].term}", so they share a block.'
                notes.append(QueryNote("merged", text, typed[0].term, (earlier[0],)))
                break
        else:
            merged.append((typed, block))
    return [block for _, block in merged]


def _sparing(searched: Sequence[BlockTerm], typed: Sequence[BlockTerm], block: Block, notes: list[QueryNote]) -> Block:
    """Stress without voltage must not exclude Spannung."""
    needed = tuple(one for one in block.terms if one not in typed and one.stands_in(searched))
    if needed:
        text = f"Not excluded, since the query searches for it: {listing(needed)}."
        notes.append(QueryNote("not_excluded", text, typed[0].term, needed))
    return replace(block, terms=tuple(one for one in block.terms if one not in needed))


def _check_sizes(blocks: int, terms_of_blocks: Sequence[Sequence[BlockTerm]]) -> None:
    if blocks > MOST_BLOCKS:
        raise LimitError(f"A query may have {MOST_BLOCKS} blocks, and this one has {blocks}. Name its main concepts.")
    for terms in terms_of_blocks:
        if len(terms) > MOST_TERMS:
            raise LimitError(f"A block may have {MOST_TERMS} terms, and one has {len(terms)}.")
        for one in terms:
            if len(one.term) > LONGEST_TERM:
                raise LimitError(f"A term may have {LONGEST_TERM} characters, and {one.term[:40]!r}… has more.")
