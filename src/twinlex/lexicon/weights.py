"""A ranker's fitted numbers, each under the name of its feature."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Self

from twinlex.errors import InputError


@dataclass(frozen=True)
class Weights:
    score: dict[str, float]
    """They order the candidates."""
    confidence: dict[str, float]
    """They give the log odds that a candidate is right."""

    def offset(self, calibration_offset: float) -> Self:
        constant = self.confidence["constant"] - calibration_offset
        return replace(self, confidence=self.confidence | {"constant": constant})


def refuse_unknown(names: Iterable[str], known: Container[str]) -> None:
    """A feature that this version lacks must not weigh zero in silence."""
    for name in names:
        if name not in known:
            raise InputError(f"The model ranks by {name!r}, which this twinlex does not know. Upgrade twinlex.")
