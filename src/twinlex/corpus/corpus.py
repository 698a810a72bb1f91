"""The encoded texts of all languages."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

from twinlex.corpus.encoded import EncodedText
from twinlex.errors import InputError
from twinlex.lang.codes import language_code, language_name
from twinlex.storage import FolderWriter, StrPath, open_folder, write_folder
from twinlex.text import TextRules


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    _texts: Mapping[str, Callable[[], EncodedText]]
    """Each text is loaded and checked when it is first asked for."""
    _summary: dict[str, Any]
    rules: TextRules = field(default_factory=TextRules)
    path: Path | None = None

    @classmethod
    def of(cls, texts: list[EncodedText], files: int = 0, skipped: Mapping[str, list[str]] | None = None) -> Self:
        summary = {
            "documents": {text.language: len(text.documents) - 1 for text in texts},
            "sentences": {text.language: len(text.sentences) - 1 for text in texts},
            "tokens": {text.language: len(text.tokens) for text in texts},
            "terms": {text.language: len(text.vocabulary) for text in texts},
            "discarded": {text.language: text.discarded for text in texts},
            "files": files,
            "skipped": dict(skipped or {}),
        }
        loaders = {text.language: partial(lambda ready: ready, text) for text in texts}
        return cls(loaders, summary, texts[0].rules)

    @classmethod
    def open(cls, path: StrPath) -> Self:
        folder = open_folder(path, "corpus")
        summary = folder.meta["summary"]
        texts = {language: cache(partial(EncodedText.read, folder.part(language))) for language in summary["tokens"]}
        return cls(texts, summary, TextRules.from_json(folder.meta["rules"]), Path(path))

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(self._texts)

    def text(self, language: str) -> EncodedText:
        if (load := self._texts.get(language_code(language))) is None:
            present = " and ".join(map(language_name, self.languages))
            raise InputError(f"{self.path or 'The corpus'} has no {language_name(language)} text, only {present}.")
        return load()

    def summary(self) -> dict[str, Any]:
        """`documents`, `sentences`, `tokens`, `terms` and `discarded` by language; `files` read and `skipped`."""
        return self._summary

    def describe(self) -> list[str]:
        """A line for each language."""
        lines = []
        for language in self.languages:
            sizes = {kind: self._summary[kind][language] for kind in ("documents", "sentences", "tokens", "terms")}
            discarded = self._summary["discarded"][language]
            lines.append(f"{language}: {_listed(sizes)}." + f" Left out: {_listed(discarded)}." * bool(discarded))
        return lines

    def save(self, path: StrPath) -> None:
        with write_folder(path, "corpus") as folder:
            self.write(folder, {language: folder.part(language) for language in self.languages})

    def write(self, folder: FolderWriter, parts: Mapping[str, FolderWriter]) -> None:
        folder.meta.update(summary=self._summary, rules=self.rules.to_json())
        for language in self.languages:
            self.text(language).write(parts[language])

    def __repr__(self) -> str:
        sizes = ", ".join(f"{tokens:,} {language}" for language, tokens in self._summary["tokens"].items())
        return f"<Corpus: {sizes} tokens>"


def _listed(counts: Mapping[str, int]) -> str:
    """Such as "2 sentences, 1 address"."""
    names = (re.sub("(?<=ss)es$|s$", "", plural) if count == 1 else plural for plural, count in counts.items())
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in zip(names, counts.values(), strict=True))
