"""Pairs from open term lists. Unlike a glossary's they are evidence, and no verdict: a list has Mutter as "mother"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from twinlex.lexicon.records import Records
from twinlex.storage import Folder, FolderWriter
from twinlex.text import TextRules


class ListedPair(NamedTuple):
    left: str
    right: str
    lists: int
    """A bit for each list that has it."""


@dataclass(frozen=True, eq=False, repr=False)
class TermBase:
    """From one language to the other."""

    names: Sequence[str]
    """Of the lists."""
    pairs: Records
    parts: Records
    """What the pairs say of the parts of compounds, as in `WordFormation`."""

    @classmethod
    def of(cls, names: Sequence[str], pairs: Iterable[ListedPair], parts: Records) -> Self:
        table = defaultdict(list)
        for left, right, lists in pairs:
            table[_joined(TextRules.fold(left))].append((right, lists))
        return cls(names, Records.of(table), parts)

    def translations(self, key: str) -> list[tuple[str, int]]:
        """Each as people write it, with the bits of its lists."""
        return self.pairs.get(_joined(key)) or []

    def sources(self, lists: int) -> tuple[str, ...]:
        return tuple(name for bit, name in enumerate(self.names) if lists >> bit & 1)

    def listed(self, backward: "TermBase") -> Iterator[ListedPair]:
        """Every pair. Each direction holds only the other language's spellings."""
        for left in dict.fromkeys(label for entries in backward.pairs for label, _ in entries):
            yield from (ListedPair(left, *entry) for entry in self.translations(TextRules.fold(left)))

    def write(self, folder: FolderWriter) -> None:
        folder.meta["names"] = list(self.names)
        self.pairs.write(folder.part("pairs"))
        self.parts.write(folder.part("parts"))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(folder.meta["names"], Records.read(folder.part("pairs")), Records.read(folder.part("parts")))


def _joined(key: str) -> str:
    return key.replace("-", "").replace(" ", "")
