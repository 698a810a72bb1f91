"""A model and an index that answer together."""

import logging
from dataclasses import dataclass
from typing import Self

from twinlex.model import Model, load
from twinlex.search import Index
from twinlex.storage import StrPath

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Edition:
    """Both follow the same decisions."""

    name: str
    model: Model
    index: Index | None = None

    @classmethod
    def open(cls, model: StrPath | None = None, index: StrPath | None = None) -> Self:
        """Without `model`, the index's own answers, or else the starter."""
        opened = Index.open(index) if index else None
        if opened is not None and not model:
            edition = cls(opened.path.resolve().name, opened.model, opened)
        else:
            loaded = load(model)
            edition = cls(loaded.path.resolve().name if loaded.path else "", loaded, opened)
            if opened is not None:
                opened.follow(loaded)
                if not opened.made_with(loaded):
                    log.warning("%s was made with another model, and finds its documents by that one.", index)
        edition.model.engine  # noqa: B018  Damaged decisions are reported now, not at the first translation.
        return edition
