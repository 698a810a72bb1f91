"""What every method is given, and what it returns."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from twinlex.arrays import Floats
from twinlex.errors import InputError
from twinlex.mapping.pairs import Pairs

Maps = tuple[Floats, Floats]
"""A matrix for the source rows and one for the target rows."""


@dataclass(frozen=True)
class Adversary:
    """The size of adversarial training. The defaults suit a processor; `Adversary.original()` is MUSE's."""

    hidden: int = 128
    batch: int = 128
    critic_steps: int = 2
    """Updates of the discriminator for each update of the map."""
    epoch: int = 1_000
    """Updates of the map between two checks of its progress."""
    epochs: int = 25
    patience: int = 5
    """Stop after this many epochs without progress."""
    words: int = 10_000
    """How many of each language's most frequent terms the discriminator sees."""
    rate: float = 2.0
    shrink: float = 1.0
    """What the map's rate is multiplied by after each epoch below the best, but for the first."""
    pull: float = 0.1
    """How strongly each update pulls the map back to a rotation."""

    @classmethod
    def original(cls) -> "Adversary":
        sizes = cls(hidden=2_048, batch=32, critic_steps=5, epoch=31_250, epochs=5, words=75_000)
        return replace(sizes, rate=0.1, shrink=0.5, pull=0.001)


@dataclass(frozen=True)
class Settings:
    refinements: int = 5
    keep_seeds: bool = False
    restarts: int = 0
    adversary: Adversary = field(default_factory=Adversary)
    seed: int = 0
    threads: int | None = None

    def __post_init__(self) -> None:
        for name in ("refinements", "restarts", "seed"):
            if getattr(self, name) < 0:
                raise InputError(f"{name} must be 0 or more, not {getattr(self, name)}.")

    def to_json(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name in (*names, "seed")}


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    source: Floats
    """Most frequent term first, as is `target`."""
    target: Floats
    seeds: Pairs
    held_out: Pairs
    """Known pairs that no map may be fitted to."""
    settings: Settings
