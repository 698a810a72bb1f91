"""The one way that kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "reassoc", "arcp", "nsz"}}


def kernel(function: Function, **options: Any) -> Function:
    """Compile on first call, without the GIL, and keep the machine code wherever a cache can be written."""
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS, **options)(function))
    except RuntimeError:  # No folder is writable, as in a locked-down container.
        return cast(Function, numba.njit(**_OPTIONS, **options)(function))


def bare_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references, over which threads would fight."""
    return kernel(function, _nrt=False)


def part(function: Function) -> Function:
    """A function that only bare kernels call. It is compiled into them."""
    options = {"_nrt": False, "forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**_OPTIONS, **options)(function))
