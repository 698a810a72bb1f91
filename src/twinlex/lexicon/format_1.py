"""Models of format 1, which had other names, and took their weights and language rules from the package.

`format-1.json` holds those, and never changes.
"""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from twinlex.lang import Language, language
from twinlex.lexicon.affinities import Affinities
from twinlex.lexicon.analysis import Analysis, read_forms
from twinlex.lexicon.attributes import ATTRIBUTES
from twinlex.lexicon.translations import Translations
from twinlex.lexicon.weights import Weights
from twinlex.storage import Folder


def rules(code: str) -> Language:
    stored = _frozen()["rules"]
    return Language.from_json(stored[code]) if code in stored else language(code)


def analysis(folder: Folder) -> Analysis:
    return Analysis(
        folder.array("traits").view(ATTRIBUTES),
        read_forms(folder),
        Translations.read(folder.part("lexicon")),
        Affinities.read(folder.part("habits")),
        Weights(**_frozen()["weights"]["inferred"]),
        folder.meta["doubt"],
    )


@cache
def _frozen() -> Any:
    return msgspec.json.decode(Path(__file__).with_name("format-1.json").read_bytes())
