"""German and English engineering vocabulary in one vector space, learned from untranslated documents."""

import importlib
from typing import Any

# Names load on first use, so that a look-up never pays for numba, PyTorch or the file readers.
_HOMES = {
    "Answer": "answers",
    "Corpus": "corpus",
    "Document": "sources",
    "Glossary": "glossary",
    "Index": "search",
    "Model": "model",
    "Result": "answers",
    "TwinlexError": "errors",
    "Vectors": "vectors",
    "Word2Vec": "training",
    "align": "recipes.align",
    "boolean_query": "boolean",
    "build": "recipes.build",
    "collect": "sources.collect",
    "compare": "study.compare",
    "evaluate": "evaluation",
    "export": "exports",
    "index": "search",
    "info": "describe",
    "ingest": "corpus.ingest",
    "load": "model",
    "load_vectors": "vectors.files",
    "plot": "plots.plot",
    "read_glossary": "glossary.read",
    "scout": "scouting",
    "terms": "terminology.listing",
    "train": "recipes.train",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'twinlex' has no attribute {name!r}")
    return getattr(importlib.import_module(f"twinlex.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
