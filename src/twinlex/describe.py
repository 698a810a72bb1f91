"""What a stored folder or a vector file holds."""

from pathlib import Path
from typing import Any

from twinlex.errors import InputError
from twinlex.model import load, model_path
from twinlex.storage import StrPath, folder_kind, open_folder
from twinlex.storage.folders import is_unfinished


def info(path: StrPath) -> dict[str, Any]:
    """`kind` and the facts that go with it. Every file of a folder is checked against its checksum."""
    path = model_path(path)
    if path.is_file():
        from twinlex.vectors.files import load_vectors

        try:
            vectors = load_vectors(path, "xx")
        except InputError as error:
            raise InputError(f"{path} is no twinlex folder, and cannot be read as vectors. {error}") from None
        return {"kind": "vectors", "terms": len(vectors), "dimensions": vectors.dim}
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    kind = folder_kind(path) or "model"
    folder = open_folder(path, kind)
    facts = {"kind": kind, "format": folder.format, "bytes": folder.verify()}
    if is_unfinished(path):
        facts["warning"] = (
            "An unfinished run left checkpoints here, with the documents' text. Finish it before sharing."
        )
    if kind == "model":
        return facts | _model(path)
    if kind == "vectors":
        terms, dimensions = folder.array("matrix").shape
        more = {name: folder.meta[name] for name in ("language", "training")}
        return facts | {"terms": terms, "dimensions": dimensions} | more
    if kind == "corpus":
        return facts | dict(folder.meta["summary"])
    return facts | {
        name: folder.meta[name] for name in ("encoder", "languages", "documents", "model") if name in folder.meta
    }


def _model(path: Path) -> dict[str, Any]:
    model = load(path)
    return {
        "languages": list(model.languages),
        "terms": {space.language: len(space.vocabulary) for space in model.spaces},
        "dimensions": int(model.spaces[0].matrix.shape[1]),
        "glossary_pairs": len(model.glossary or ()),
        "fingerprint": model.fingerprint,
    } | model.info
