"""The settings of a training."""

from dataclasses import asdict, dataclass
from numbers import Integral, Real
from typing import Any, ClassVar, Literal

from twinlex.errors import InputError
from twinlex.native.threads import thread_count

_WHOLE_NUMBERS = {
    "dim": (1, 4096),
    "window": (1, 1000),
    "epochs": (1, 100_000),
    "negative": (1, 1000),
    "min_count": (1, 2**62),
    "seed": (0, 2**64 - 1),
    "threads": (1, 1024),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    ALGORITHMS: ClassVar[tuple[str, ...]]

    algorithm: str
    dim: int = 300
    window: int = 10
    """The farthest that a context reaches to either side. Each reach is drawn from 1 up to this."""
    epochs: int = 20
    negative: int = 5
    """Noise words for each true one."""
    min_count: int = 5
    sample: float = 1e-3
    """Words with a larger share of the text than this are thinned out. 0 keeps all."""
    rate: float | None = None
    """The first learning rate. By default 0.025, and for skip-gram, whose steps take several words at once, 0.05."""
    final_rate: float = 0.0001
    threads: int | None = None
    seed: int = 0

    @property
    def first_rate(self) -> float:
        return (0.05 if self.algorithm == "skipgram" else 0.025) if self.rate is None else self.rate

    def __post_init__(self) -> None:
        object.__setattr__(self, "rate", self.first_rate)
        if self.algorithm not in self.ALGORITHMS:
            raise InputError(f"algorithm must be {' or '.join(self.ALGORITHMS)}, not {self.algorithm!r}.")
        for name, (least, most) in _WHOLE_NUMBERS.items():
            value = getattr(self, name)
            if name == "threads" and value is None:
                continue
            if not (isinstance(value, Integral) and least <= int(value) <= most):
                raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
            object.__setattr__(self, name, int(value))  # NumPy's numbers could not be saved as JSON.
        for name, below in (("sample", 1), ("rate", 1e9), ("final_rate", 1e9)):
            value = getattr(self, name)
            if not (isinstance(value, Real) and 0 <= float(value) < below):
                raise InputError(f"{name} must be a number from 0 to below {below:,.0f}, not {value!r}.")
            object.__setattr__(self, name, float(value))
        if self.rate == 0:
            raise InputError("rate must be above 0, or nothing would be learned.")

    def record(self, losses: list[float]) -> dict[str, Any]:
        """What is saved about a training."""
        return asdict(self) | {"threads": thread_count(self.threads), "losses": losses}


@dataclass(frozen=True, kw_only=True)
class Word2Vec(Options):
    """The study's settings, but for its 500 epochs."""

    ALGORITHMS = ("cbow", "skipgram")

    algorithm: Literal["cbow", "skipgram"] = "cbow"
    subwords: bool = False
    """Learn character n-grams too, as fastText does, which gives unseen words a vector."""


@dataclass(frozen=True, kw_only=True)
class Doc2Vec(Options):
    """Paragraph vectors: "dbow" predicts a document's words from its vector, "dm" from it and their context."""

    ALGORITHMS = ("dbow", "dm")

    algorithm: Literal["dbow", "dm"] = "dbow"
    window: int = 5
