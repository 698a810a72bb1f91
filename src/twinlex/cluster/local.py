"""The stages on this machine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from twinlex.native.threads import in_threads
from twinlex.storage import StrPath

if TYPE_CHECKING:
    from twinlex.corpus import Corpus, EncodedText
    from twinlex.training import Word2Vec
    from twinlex.vectors import Vectors

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Runner:
    def ingest(self, sources: Any, out: StrPath | None = None, **settings: Any) -> "Corpus":
        """As `twinlex.ingest`."""
        from twinlex.corpus.ingest import ingest

        return ingest(sources, out, **settings)

    def train(self, text: "EncodedText", options: "Word2Vec", **settings: Any) -> "Vectors":
        """As `train_vectors`."""
        from twinlex.training.word2vec import train_vectors

        return train_vectors(text, options, **settings)

    def map(self, function: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        """Each result in order, as soon as it is ready."""
        return map(function, items)

    def spread(self, function: Callable[[Item], Outcome], items: Sequence[Item], threads: int) -> Iterator[Outcome]:
        """As `map`, for a `function` that keeps one core busy."""
        return in_threads(function, items, threads)

    def each(self, function: Callable[[Item], Outcome], items: Sequence[Item]) -> list[Outcome]:
        """For a `function` that calls `train`, such as once a language. A cluster runs them at the same time."""
        return [function(item) for item in items]
