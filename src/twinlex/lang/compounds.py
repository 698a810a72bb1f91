"""Cutting a closed compound into its modifier and its head."""

import math
from collections.abc import Callable
from typing import NamedTuple

from twinlex.lang.language import Language

Known = Callable[[str], tuple[str, int] | None]
"""Gives the base and the count of a word that may be a part."""

LEAST_COUNT = 3
_LEAST_COUNT_OF_THREE_LETTERS = 30
_PARTICLE_COUNT = 10
_SAFE_LENGTH = 5
_COST_OF_A_MISSING_LETTER = 0.6
_LINKED_FORM_IS_RARER = 4
_NOUN_IS_RARER_THAN_VERB = 4
_PREFIXED_VERB_LEADS_FROM = 3


class Split(NamedTuple):
    modifier: str
    head: str
    strength: float
    """The mean logarithm of the parts' counts. Above the word's own, the word is surely a compound."""

    def confidence(self, count: int) -> float:
        """From 0 to 1: how sure the cut is, for a word that occurs so often."""
        return (1 + math.tanh((self.strength - math.log(max(count, 1))) / 2)) / 2


def can_be_part(word: str, count: int, language: Language) -> bool:
    """Short words fit into too many others by chance, unless they are common."""
    least = _LEAST_COUNT_OF_THREE_LETTERS if len(word) == 3 else LEAST_COUNT if len(word) > 3 else math.inf
    return word.isalpha() and (count >= least or word in language.short_words)


def split(word: str, known: Known, language: Language) -> Split | None:
    """The likeliest cut."""
    modifier, hyphen, head = word.rpartition("-")
    if not hyphen and len(word) < language.shortest_compound:
        return None
    verb_ending = next(filter(word.endswith, language.deverbal_endings), None)
    best, best_merit = None, -math.inf
    for cut in (len(word) - len(head),) if hyphen else range(2, len(word) - 1):
        back = word[cut:]
        if not (head_found := known(back) or (verb_ending and _derived(back, verb_ending, known, language))):
            continue
        front = modifier if hyphen else word[:cut]
        if back in language.bound_endings or front in language.bound_prefixes:
            continue
        verb = front + language.infinitive_ending
        if back in language.participle_heads and (found := known(verb)) and found[0] == verb:
            continue
        if not (modifier_found := unlinked(front, known, language)):
            continue
        strength = (math.log(modifier_found[1]) + math.log(head_found[1])) / 2
        # Short, frequent words fit by chance: Motor is no Mo-Tor.
        merit = strength - _COST_OF_A_MISSING_LETTER * sum(max(0, _SAFE_LENGTH - len(part)) for part in (front, back))
        if merit > best_merit:
            best, best_merit = Split(modifier_found[0], head_found[0], strength if hyphen else merit), merit
    return best


def unlinked(front: str, known: Known, language: Language) -> tuple[str, float] | None:
    """The word that a compound begins with, and its count."""
    if front in language.particles:
        return front, _PARTICLE_COUNT
    best = None
    for added, dropped in language.links:
        if front.endswith(added) and len(front) - len(added) >= (3 if added or dropped else 2):
            found = known(front.removesuffix(added) + dropped)
            weight = found[1] / (_LINKED_FORM_IS_RARER if added or dropped else 1) if found else 0
            if found and weight > (best[1] if best else 0):
                best = found[0], weight
    return best


def _derived(back: str, ending: str, known: Known, language: Language) -> tuple[str, int] | None:
    """A head that hardly occurs alone, but whose verb does."""
    stem = back.removesuffix(ending)
    if len(stem) < 4 or not (verb := known(stem + language.infinitive_ending)):
        return None
    count = max(LEAST_COUNT, verb[1] // _NOUN_IS_RARER_THAN_VERB)
    for prefix in language.dropped_verb_prefixes:
        longer = known(prefix + stem + language.infinitive_ending)
        if longer and longer[1] > _PREFIXED_VERB_LEADS_FROM * verb[1]:
            return prefix + back, count
    return back, count
