"""Optional dependencies."""

import importlib.util

from twinlex.errors import TwinlexError


def require(module: str, *, extra: str, purpose: str) -> None:
    """Stop with the install command unless `module` can be imported."""
    if importlib.util.find_spec(module) is None:
        raise TwinlexError(f'{purpose} needs the "{extra}" extra. In the twinlex folder, run: pip install ".[{extra}]"')
