"""Loan words, rewritten by rule: Viskosität becomes viscosity."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from twinlex.lexicon.memory import remembered

_NEXT_IS_RARER = 0.4
_PERHAPS, _WITHOUT_ENDING = 0.8, 0.25
_SHORTEST = 5


class Cognates:
    def __init__(self, rules: Mapping[str, Any]) -> None:
        self._endings = [(re.compile(f"(?<=...){pattern}$"), ways) for pattern, ways in rules.get("endings", ())]
        self._loan_word = re.compile(rules["loan_word"]) if "loan_word" in rules else None
        self._letters = [(re.compile(pattern), ways) for pattern, ways in rules.get("letters", ())]

    @remembered
    def of(self, word: str) -> dict[str, float]:
        """Each spelling with a rough chance. It is 1 only for the usual spelling of what is surely a loan word."""
        if len(word) < _SHORTEST or not word.isalpha():
            return {}
        ending = next((rule for rule in self._endings if rule[0].search(word)), None)
        surely = self._loan_word is not None and self._loan_word.fullmatch(word)
        spellings = _rewritten({word: 1.0 if surely else _PERHAPS}, *ending) if ending else {word: _WITHOUT_ENDING}
        for rule in self._letters:
            if rule[0].search(word):
                spellings = _rewritten(spellings, *rule)
        return spellings


def _rewritten(spellings: dict[str, float], pattern: re.Pattern[str], ways: Sequence[str]) -> dict[str, float]:
    found: dict[str, float] = {}
    for place, way in enumerate(ways):
        for spelling, chance in spellings.items():
            found.setdefault(pattern.sub(way, spelling), chance * _NEXT_IS_RARER**place)
    return found
