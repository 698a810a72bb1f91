"""The grade that every new model gets, however it was made."""

import logging
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Grade = Literal["good", "weak", "failed", "untested"]

log = logging.getLogger("twinlex")


class Scale(NamedTuple):
    """The least shares of held-out terms that must find their translation."""

    weak: float
    good: float

    def grade(self, hits: float) -> Grade:
        return "failed" if hits < self.weak else "good" if hits >= self.good else "weak"


@dataclass(frozen=True)
class QualityReport:
    grade: Grade
    text: str
    figures: dict[str, float] = field(default_factory=dict)
    inherited: bool = False
    """The model starts from one that works, so it works even if untested."""

    @property
    def worked(self) -> bool:
        return self.inherited if self.grade == "untested" else self.grade != "failed"

    def tell(self) -> None:
        log.log(logging.INFO if self.worked and self.grade != "weak" else logging.WARNING, self.text)

    def to_json(self) -> dict[str, Any]:
        """As a model's `info["verdict"]` holds it."""
        figures = {name: round(value, 4) for name, value in self.figures.items()}
        return {"worked": self.worked, "grade": self.grade, "text": self.text, **figures}
