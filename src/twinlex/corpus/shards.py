"""Ingestion in shards, which may run in other processes or on other machines. The corpus is the same either way."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from twinlex.corpus.corpus import Corpus
from twinlex.corpus.draft import Draft, Drafter
from twinlex.corpus.ingest import assemble, draft_documents
from twinlex.errors import InputError
from twinlex.sources.read import SourceFile, Sources, Tally, read_documents
from twinlex.storage import FolderWriter, StrPath, open_folder, write_folder
from twinlex.text import TextRules


def plan_shards(files: Sequence[SourceFile], count: int) -> list[list[SourceFile]]:
    """At most `count` runs of consecutive files, of about equal size."""
    sizes = np.array([file.size + 1 for file in files])
    places = ((np.cumsum(sizes) - sizes / 2) / sizes.sum() * count).astype(int)
    shards = defaultdict(list)
    for place, file in zip(places.tolist(), files, strict=True):
        shards[place].append(file)
    return list(shards.values())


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


def merge_shards(shards: Sequence[StrPath], out: StrPath | None = None, *, threads: int | None = None) -> Corpus:
    """The corpus of the shards' documents, in this order."""
    folders = [open_folder(shard, "shard") for shard in shards]
    rules = {TextRules.from_json(folder.meta["rules"]) for folder in folders}
    if len(rules) != 1:
        raise InputError("A corpus needs one or more shards, all cut into terms by the same rules.")
    tally, drafts = Tally(), defaultdict(list)
    for folder in folders:
        read = folder.meta["tally"]
        tally += Tally(read["files"], Counter(read["documents"]), read["skipped"])
        for language in folder.meta.get("parts", {}):
            drafts[language].append(Draft.read(folder.part(language)))
    return assemble(drafts, rules.pop(), tally, out, threads)
