"""Optional dependencies."""

import importlib.util
import os
import sys

from twinlex.errors import TwinlexError


def require(module: str, *, extra: str, purpose: str) -> None:
    """Stop with the install command unless `module` can be imported."""
    if importlib.util.find_spec(module) is None:
        raise TwinlexError(f'{purpose} needs the "{extra}" extra. In the twinlex folder, run: pip install ".[{extra}]"')
    if extra == "neural":
        keep_openmp_apart()


def keep_openmp_apart() -> None:
    """On macOS, Faiss and PyTorch each bring an OpenMP runtime, and together these crash once they start threads.

    Call it before either is loaded.
    """
    if sys.platform == "darwin" and importlib.util.find_spec("torch"):
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "TRUE")
