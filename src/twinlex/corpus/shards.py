"""Ingestion in shards, which may run in other processes or on other machines. The corpus is the same either way."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

import numpy as np

from twinlex.corpus.corpus import Corpus
from twinlex.corpus.first_pass import Drafter, FirstPass
from twinlex.corpus.ingest import assemble, draft_documents
from twinlex.errors import InputError
from twinlex.sources.read import SourceFile, Sources, Tally, read_documents
from twinlex.sources.streams import format_suffix, line_blocks, opened
from twinlex.storage import FolderWriter, StrPath, open_folder, write_folder
from twinlex.text import TextRules

LEAST_BYTES_TO_CUT = 1 << 24
_BLOCK_BYTES = 1 << 20
_TEXT_PER_PACKED_BYTE = 3
_RECORD_ON_A_LINE = re.compile(rb"\s*\{[^\n]*\}\s*\n")


def plan_shards(files: Sequence[SourceFile], count: int, scratch: Path | None = None) -> list[list[SourceFile]]:
    """About `count` runs of consecutive files, of about equal size.

    Given a `scratch` folder that every reader sees, a large JSON Lines file is cut into parts there, a shard each.
    """
    files = list({(file.name, file.language): file for file in files}.values())  # One named twice is read once.
    sizes = np.array([file.size + 1 for file in files])
    share = sizes.sum() / count
    shards: dict[object, list[SourceFile]] = defaultdict(list)
    for number, (file, middle) in enumerate(zip(files, np.cumsum(sizes) - sizes / 2, strict=True)):
        large = file.size > max(2 * share, LEAST_BYTES_TO_CUT)
        if parts := _parts(file, share, scratch / f"part-{number}") if scratch and large else []:
            shards.update({part.path: [part] for part in parts})
        else:
            shards[int(middle / share)].append(file)
    return list(shards.values())


def _parts(file: SourceFile, size: float, stem: Path) -> list[SourceFile]:
    """Unpacked copies, each of about `size` bytes of the file. Empty for any other format, and for a damaged file."""
    if format_suffix(file.name) not in (".jsonl", ".ndjson"):
        return []
    size *= 1 if file.path.suffix.lower() == format_suffix(file.name) else _TEXT_PER_PACKED_BYTE
    parts: list[SourceFile] = []
    lines = 0
    with suppress(InputError), opened(file.path) as stream:  # Its reader will say what is wrong with it.
        blocks = line_blocks(stream, _BLOCK_BYTES)
        for first in blocks:
            if not parts and not _RECORD_ON_A_LINE.match(first):
                return []
            with (path := stem.with_suffix(f".{len(parts)}")).open("wb") as part:
                part.write(b"\n" * lines)  # So that a message names the line of the whole file.
                for block in chain([first], islice(blocks, int(size / _BLOCK_BYTES))):
                    part.write(block)
                    lines += block.count(b"\n")
                parts.append(replace(file, path=path.absolute(), size=part.tell()))
        return parts
    return []


def ingest_shard(
    sources: Sources,
    out: StrPath,
    *,
    rules: TextRules | None = None,
    text_column: str | None = None,
    threads: int | None = None,
) -> None:
    """Read and encode one shard into the folder `out`. It may be run again after a crash."""
    rules, tally = rules or TextRules(), Tally()
    last = sources[-1] if isinstance(sources, list) and sources else None
    documents = read_documents(
        sources, text_column=text_column, threads=threads, tally=tally, verbatim=rules.pretokenized
    )
    with write_folder(out, "shard") as folder:
        parts: dict[str, FolderWriter] = {}

        def new_drafter(language: str) -> Drafter:
            parts[language] = folder.part(language)
            return Drafter(rules, parts[language].path, keep=True)

        for language, draft in draft_documents(documents, new_drafter, threads).items():
            draft.write(parts[language])
        folder.meta.update(rules=rules.to_json(), tally=tally.to_json())
        if isinstance(last, SourceFile):  # It tells the parts of one file.
            folder.meta["last_file"] = last.name, last.language


def merge_shards(shards: Sequence[StrPath], out: StrPath | None = None, *, threads: int | None = None) -> Corpus:
    """The corpus of the shards' documents, in this order."""
    folders = [open_folder(shard, "shard") for shard in shards]
    rules = {TextRules.from_json(folder.meta["rules"]) for folder in folders}
    if len(rules) != 1:
        raise InputError("A corpus needs one or more shards, all cut into terms by the same rules.")
    tally, drafts = Tally(), defaultdict(list)
    for _, run in groupby(folders, lambda folder: folder.meta.get("last_file", folder.path)):
        tally += _tally([folder.meta["tally"] for folder in run])
    for folder in folders:
        for language in folder.meta.get("parts", {}):
            drafts[language].append(FirstPass.read(folder.part(language)))
    return assemble(drafts, rules.pop(), tally, out, threads)


def _tally(shards: Sequence[dict[str, Any]]) -> Tally:
    """Of one shard, or of the parts of one file, which counts and is named once."""
    total = sum((Tally(one["files"], Counter(one["documents"]), one["skipped"]) for one in shards), Tally())
    if len(shards) == 1:
        return total
    skipped = {reason: list(dict.fromkeys(names)) for reason, names in total.skipped.items()}
    return Tally(min(total.files, 1), total.documents, skipped)
