"""Boolean queries for literature and patent databases, made of one block for each concept."""

from collections.abc import Sequence
from dataclasses import replace

from twinlex.boolean.blocks import Block, BlockTerm, BooleanQuery, QueryNote
from twinlex.boolean.concepts import blocks_of
from twinlex.boolean.databases import DATABASES, find_database
from twinlex.boolean.rendering import render
from twinlex.model import Model, load
from twinlex.storage import StrPath

__all__ = ["DATABASES", "Block", "BlockTerm", "BooleanQuery", "QueryNote", "boolean_query"]


def boolean_query(
    concepts: str | Block | Sequence[str | Block],
    *,
    exclude: str | Block | Sequence[str | Block] = (),
    database: str = "plain",
    model: Model | StrPath | None = None,
) -> BooleanQuery:
    """A query that asks for every concept and for none of `exclude`, in the syntax of `database`.

    A concept becomes a block of both languages' terms for it. A comma and a space part one's own synonyms:
    "heat exchanger, cooler". A `Block`, such as an edited one of an earlier query, is taken as it stands.
    """
    target = find_database(database)
    model = model if isinstance(model, Model) else load(model)
    wanted, unwanted = ([one] if isinstance(one, str | Block) else list(one) for one in (concepts, exclude))
    wanted += [replace(one, excluded=True) for one in unwanted if isinstance(one, Block)]
    blocks, notes = blocks_of(model, wanted, [one for one in unwanted if not isinstance(one, Block)])
    query = render(model, blocks, target)
    return replace(query, notes=(*notes, *query.notes))
