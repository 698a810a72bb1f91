"""Cutting a closed compound into its modifier and its head."""

import math
from collections.abc import Callable
from dataclasses import dataclass

# What a compound adds to its modifier, and what it drops: Arbeit-s-platz, Schweiß(en)-naht, Erd(e)-gas.
_LINKS = [link.split("/") for link in ["/", "s/", "n/", "en/", "es/", "e/", "er/", "/en", "/e", "/n", "e/en", "s/e"]]
_ENDINGS = frozenset(
    """
    bar chen end ende ender erde erei haft heit ierung ig in ion isch keit lein lich ling los mus nis sam sch
    schaft tion tor tum ung ungen
    """.split()
)
_PREFIXES = frozenset(["be", "ent", "er", "ge", "ver", "zer", "kon", "kom", "pro", "per", "dis", "des", "sta"])
_PARTICLES = frozenset(
    """
    ab an auf aus durch ein gegen hinter innen mehr mit nach neben nicht ober rück selbst um unter vor zu
    zwischen außen über
    """.split()
)

Known = Callable[[str], tuple[str, int] | None]
"""Gives the base and the count of a word that may be a part."""


@dataclass(frozen=True, slots=True)
class Split:
    modifier: str
    head: str
    strength: float
    """The mean logarithm of the parts' counts. Above the word's own, the word is surely a compound."""

    def firmness(self, count: int) -> float:
        """From 0 to 1: how sure the cut is, for a word that occurs so often."""
        return (1 + math.tanh((self.strength - math.log(max(count, 1))) / 2)) / 2


def can_be_part(word: str, count: int) -> bool:
    """Short words fit into too many others by chance, unless they are common."""
    return word.isalpha() and (word == "öl" or count >= (30 if len(word) == 3 else 3 if len(word) > 3 else math.inf))


def split(word: str, known: Known, language: str) -> Split | None:
    """The likeliest cut."""
    modifier, hyphen, head = word.rpartition("-")
    if not hyphen and len(word) < (5 if language == "de" else 7):
        return None
    cuts = [(modifier, head)] if hyphen else [(word[:cut], word[cut:]) for cut in range(2, len(word) - 1)]
    verb_ending = next((ending for ending in ("er", "ung") if word.endswith(ending)), None)
    best, best_merit = None, -math.inf
    for front, back in cuts:
        head_found = known(back) or (verb_ending and _derived(back, verb_ending, known))
        if not head_found or back in _ENDINGS or front in _PREFIXES:
            continue
        if not (modifier_found := _modifier(front, known) if language == "de" else known(front)):
            continue
        strength = (math.log(modifier_found[1]) + math.log(head_found[1])) / 2
        # Short, frequent words fit by chance: Motor is no Mo-Tor.
        merit = strength - sum(1.2 * max(0, 5 - len(part)) for part in (front, back)) / 2
        if merit > best_merit:
            best, best_merit = Split(modifier_found[0], head_found[0], strength if hyphen else merit), merit
    return best


def _derived(back: str, ending: str, known: Known) -> tuple[str, int] | None:
    """A head that hardly occurs alone, but whose verb does. Compounds often drop that verb's prefix: a Wärmetauscher
    is an Austauscher, and a Druckminderer a Verminderer."""
    stem = back.removesuffix(ending)
    if len(stem) < 4 or not (verb := known(stem + "en")):
        return None
    for prefix in ("aus", "ver"):
        if (longer := known(prefix + stem + "en")) and longer[1] > 3 * verb[1]:
            return prefix + back, max(3, verb[1] // 4)
    return back, max(3, verb[1] // 4)


def _modifier(front: str, known: Known) -> tuple[str, float] | None:
    if front in _PARTICLES:
        return front, 10
    best = None
    for added, dropped in _LINKS:
        if front.endswith(added) and len(front) - len(added) >= (3 if added or dropped else 2):
            found = known(front.removesuffix(added) + dropped)
            # The form as written is likelier than one with a link, unless it is far rarer.
            if found and (weight := found[1] / (4 if added or dropped else 1)) > (best[1] if best else 0):
                best = found[0], weight
    return best
