"""What a hyphen at the end of a line stands for: "Wälz|lager", "wear-|resistant", "Ein- |und Ausgang"."""

import re
from functools import cached_property

from twinlex.sources.detect import identify

WORD = re.compile(r"\w+(?:-\w+)*")

_LAST_LETTERS = re.compile(r"[^\W\d_]*$")
_FIRST_WORD = re.compile(r"\w*")
_GERMAN_CONJUNCTION = re.compile(r"(?:und|oder|bzw\.?|sowie|bis|noch|(?:als|wie) auch|als an)(?: |/|$)")
_ENGLISH_CONJUNCTION = re.compile(r"(?:and|or|to)(?: |/|$)")
_TWO_ADJECTIVES = re.compile(r"[a-z]{3,}isch-\w+isch")  # As in "physikalisch-chemisch".
# The dictionary knows these as words, but they are seldom joined to another by a typed hyphen.
_ENGLISH_PREFIXES = frozenset(
    "aero anti auto bi bio co con counter de dis electro ex extra geo hydro hyper im in infra inter intra macro "
    "magneto meta micro mis mono multi nano out over photo poly pre pro re semi sub super tele thermo trans tri "
    "ultra un under uni".split()
)
_ENGLISH_ENDINGS = frozenset(
    "ability able age ally als ant ants ate ated cal ded ence ent ers est graph ing ism ist less let line lines ment "
    "mer meter meters ness ous ped rate red sis ted tic tor wise".split()
)


class Hyphens:
    """Decides by how the document spells the word elsewhere, then by its language."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def joint(self, line: str, following: str) -> str:
        if line[-1] != "-":
            return ""
        left, right = _LAST_LETTERS.findall(line[-60:-1])[0], _FIRST_WORD.findall(following[:60])[0]
        solid, hyphenated = (bool(left) and f"{left}{joint}{right}".lower() in self._spellings for joint in ("", "-"))
        if solid and not hyphenated:
            return ""
        lower_case = len(left) > 1 and left[-1].islower() and right[:1].islower()
        if solid or hyphenated:
            return "" if solid and lower_case else "-"
        if not (lower_case or _GERMAN_CONJUNCTION.match(following) or _ENGLISH_CONJUNCTION.match(following)):
            return "-"
        if identify(f"{line[-200:-1]}{following[:200]}").language == "en":
            if _ENGLISH_CONJUNCTION.match(following) and not _is_english(left + right):
                return "- "
            return "-" if not lower_case or _is_typed(left.lower(), right) else ""
        if _GERMAN_CONJUNCTION.match(following) or right == "and":
            return "- "
        return "-" if not lower_case or _TWO_ADJECTIVES.match(f"{left}-{right}") else ""

    @cached_property
    def _spellings(self) -> set[str]:
        tokens = set(" ".join(self._lines).split())
        return set(WORD.findall(" ".join(tokens).lower()))


def _is_typed(left: str, right: str) -> bool:
    """Two English words that make none together."""
    if left in _ENGLISH_PREFIXES or right in _ENGLISH_ENDINGS or len(right) < 3:
        return False
    return not _is_english(left + right) and _is_english(left) and _is_english(right)


def _is_english(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word, "en", low_memory=True)
