"""An index has a copy of its model, but follows the decisions that the user makes about the original."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from twinlex.glossary.decisions import Decisions
from twinlex.model import STARTER, Model
from twinlex.storage.folders import MANIFEST

_STARTER = "starter"
_STARTER_OF_FORMAT_1 = "badb9a960b7a7663"


def whereabouts(model: Model, index: Path) -> list[str]:
    """The folder of the model's decisions: from the index, as both may move together, and from the root."""
    if model.decisions is None:
        return []
    file = model.decisions.path
    if Decisions(STARTER).path == file:
        return [_STARTER]
    folder = (model.path if model.path and Decisions(model.path).path == file else file.parent).resolve()
    places = [str(folder)]
    with suppress(ValueError):  # No way leads from one Windows drive to another.
        places.insert(0, Path(os.path.relpath(folder, index.resolve())).as_posix())
    return [place for place in places if place.isprintable()]


def followed(index: Path, meta: dict[str, Any]) -> Decisions:
    """Those of the original, even if it was built again. If it is gone, those that the index last saw."""
    places = meta.get("original", [_STARTER] if meta["model"] == _STARTER_OF_FORMAT_1 else [])
    folders = (STARTER if place == _STARTER else index / place for place in places)
    return Decisions(next((folder for folder in folders if os.path.isfile(folder / MANIFEST)), index))  # noqa: PTH113


def remember(decisions: Decisions | None, index: Path) -> None:
    """For the day on which the index is taken away from its model."""
    own = Decisions(index)
    if decisions and decisions.path != own.path:
        own.path.unlink(missing_ok=True)
        own.adopt(decisions)
