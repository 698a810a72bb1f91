"""Remembering what a method has worked out from a model, which never changes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

_REMEMBERED = 20_000
_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


class remembered(Generic[_Arguments, _Value]):
    """A method with a bounded cache for each object, which threads may share. Callers must not change its results."""

    def __init__(self, method: Callable[Concatenate[Any, _Arguments], _Value]) -> None:
        self._method: Any = method

    def __get__(self, owner: object, _: type | None = None) -> Callable[_Arguments, _Value]:
        found = self._method
        if owner is not None:
            found = vars(owner).setdefault(found.__name__, lru_cache(_REMEMBERED)(found.__get__(owner)))
        return cast("Callable[_Arguments, _Value]", found)
