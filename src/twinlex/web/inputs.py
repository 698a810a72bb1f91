"""What a request may hold, and its limits."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

MAX_BODY_BYTES = 2**20
MAX_TERM_LENGTH = 200
MAX_SEARCH_LENGTH = 2000
MAX_TERMS = 50
MAX_BATCH = 1000
MAX_K = 100

Text = Annotated[str, Field(min_length=1, max_length=MAX_TERM_LENGTH)]
Language = Annotated[str, Field(max_length=12, examples=["de"])]
Count = Annotated[int, Field(ge=1, le=MAX_K, description="How many results.")]
Breadth = Annotated[float, Field(ge=0, le=1, description="From close synonyms (0) to loosely related terms (1).")]

_TAGGED = 'Repeatable. "de:Mutter" names the language of one term.'
Terms = Annotated[list[Text], Query(min_length=1, max_length=MAX_TERMS, description=_TAGGED, examples=[["welding"]])]
Avoided = Annotated[
    list[Text], Query(default_factory=list, max_length=MAX_TERMS, description=f"Terms to steer away from. {_TAGGED}")
]
Source = Annotated[Language | None, Query(alias="from", description="The query's language.")]
Target = Annotated[Language | None, Query(description="The language of the results.")]


class Body(BaseModel):
    """A misspelled field is an error, not a default."""

    model_config = ConfigDict(extra="forbid")
