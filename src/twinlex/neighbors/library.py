"""Faiss, loaded so that it can share a process with PyTorch."""

import importlib
from typing import Any

from twinlex.extras import keep_openmp_apart


def load_faiss() -> Any:
    """Untyped, since its stubs describe the C++ calls and not the Python ones."""
    keep_openmp_apart()
    return importlib.import_module("faiss")
