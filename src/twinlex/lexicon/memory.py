"""Remembering what a method has worked out from a model, which never changes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

_REMEMBERED, _LONGEST_KEY = 20_000, 100
_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


class remembered(Generic[_Arguments, _Value]):
    """A method with a bounded cache for each object, which threads may share. Callers must not change its results."""

    def __init__(self, method: Callable[Concatenate[Any, _Arguments], _Value]) -> None:
        self._method: Any = method

    def __get__(self, owner: object, _: type | None = None) -> Callable[_Arguments, _Value]:
        if owner is None:
            return cast("Callable[_Arguments, _Value]", self._method)
        method = self._method.__get__(owner)
        cached = lru_cache(_REMEMBERED)(method)

        def call(*arguments: Any) -> Any:
            too_long = type(arguments[0]) is str and len(arguments[0]) > _LONGEST_KEY  # It would fill the memory.
            return method(*arguments) if too_long else cached(*arguments)

        return cast("Callable[_Arguments, _Value]", vars(owner).setdefault(method.__name__, call))
